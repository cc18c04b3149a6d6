#include <fmt/format.h>

#include "common/core/error.hpp"
#include "server/host/commands/actions.hpp"
#include "server/host/result_keeper.hpp"

namespace gridfire::action {
namespace {

/// Only admins see addresses, and only they and moderators see the names that are hidden.
std::string line_about(const Call& call, const Seat& seat) {
  const Player& player = call.room.live().world().player(seat.id);
  std::string line =
      fmt::format("#{} {}: ", seat.number, call.role == Role::player ? seat.name.str() : seat.known_as());
  if (call.role == Role::admin) line += seat.origin.to_string() + ", ";
  line += fmt::format("{} ms, score {}", seat.client->connection->rtt() / 1ms, player.score);
  if (call.room.live().world().sides() == Sides::two_teams) line += ", " + team_name(player.team);
  if (seat.watches()) line += ", watching";
  if (seat.role != Role::player) line += fmt::format(", {}", role_names[static_cast<std::size_t>(seat.role)]);
  if (call.role == Role::player) return line;
  if (seat.mute != Mute::none) line += ", muted";
  if (seat.known_as() != seat.name.str()) line += fmt::format(", shown as {}", seat.name.str());
  return line;
}

AnswerFields fields_about(const Call& call, const Seat& seat) {
  using Value = AnswerFields::value_type::second_type;
  const Player& player = call.room.live().world().player(seat.id);
  const bool bot = !seat.is_person();
  return {{"number", seat.number},
          {"name", std::string(seat.known_as())},
          {"shown_as", std::string(seat.name.str())},
          {"bot", bot},
          {"team", team_name(player.team)},
          {"identity", bot ? Value() : key_to_text(seat.identity)},
          {"address", bot ? Value() : seat.origin.prefix().ip_string()},
          {"role", std::string(role_names[static_cast<std::size_t>(seat.role)])},
          {"score", std::int64_t{player.score}},
          {"ping_ms", bot ? Value() : std::int64_t{seat.client->connection->rtt() / 1ms}},
          {"watching", seat.watches()},
          {"muted", seat.mute != Mute::none}};
}

void expect_unmuted(const Call& call) {
  if (call.seat != nullptr && call.seat->mute != Mute::none)
    throw Error("You cannot use the command {} while you are muted.", call.name);
}

const Seat& voter_of(const Call& call) {
  if (!call.room.settings().votes) throw Error("Votes are turned off on this server.");
  if (call.seat == nullptr) throw Error("Only a player can vote. An admin has the commands skip and kick.");
  return *call.seat;
}

}  // namespace

void players(const Call& call) {
  const Roster& roster = call.room.roster();
  const LiveMatch& live = call.room.live();
  CommandResult result{.lines = {fmt::format("{} of {} players and {} bots, in {} on {}", roster.people(),
                                             call.room.settings().match.player_slots, roster.bots(),
                                             name_of(live.mode()), live.map()->name)}};
  std::vector<const Seat*> people;
  for (const Seat& seat : roster) {
    if (seat.client) people.push_back(&seat);
  }
  std::ranges::sort(people, {}, &Seat::number);
  const Page page(call, people.size());
  for (const Seat* seat : page.of(people)) result.lines.push_back(line_about(call, *seat));
  page.add_footer(result.lines);

  if (call.issuer.place == Issuer::Place::admin_program) {
    std::vector<AnswerFields>& list = result.lists["players"];
    for (const Seat* seat : page.of(people)) list.push_back(fields_about(call, *seat));
    for (const Seat& seat : roster) {
      if (seat.state == SeatState::bot && page.footer.empty()) list.push_back(fields_about(call, seat));
    }
  }
  call.reply(result);
}

void say(const Call& call) {
  expect_unmuted(call);
  call.room.feed().announce(join_words(call.words));
  call.reply({});
}

void motd(const Call& call) {
  const std::string text = call.settings.present().motd;
  call.answer(text.empty() ? "There is no message of the day." : text, {{"motd", text}});
}

void kick(const Call& call) {
  const Target target = read_seated(call, Rest::nothing);
  expect_power_over(call, target);
  call.admission.kick(*target.seat, call.issuer.name);
  call.answer(target.describe() + " was kicked, and is kept out for a minute.", target.fields());
}

void rename(const Call& call) {
  expect_unmuted(call);
  const Target target = read_seated(call, Rest::something);
  if (target.seat != call.seat) expect_power_over(call, target);
  call.room.names().assign(*target.seat, join_words(target.rest));
  const std::string name(target.seat->name.str());
  call.answer(fmt::format("{} is called {}.", target.describe(), name), {{"name", name}, {"number", target.number}});
}

void team(const Call& call) {
  constexpr std::array<std::string_view, 4> sides{"blue", "red", "1", "2"};
  const Team side = choice_among(call.words.back(), sides) % 2 == 0 ? Team::blue : Team::red;
  if (call.words.size() == 1) throw Error("Write it as: team PLAYER TEAM");
  Call naming = call;
  naming.words = call.words.first(call.words.size() - 1);
  const Target target = read_target(naming, Rest::nothing);
  if (target.seat == nullptr) throw Error("{} has no seat. The command players lists who has.", target.describe());
  if (target.seat != call.seat && target.seat->is_person()) expect_power_over(call, target);
  call.room.place(*target.seat, side);
  call.answer(
      fmt::format("{} is on team {}, the {} team.", target.describe(), side == Team::blue ? 1 : 2, team_name(side)),
      {{"name", target.name}, {"number", target.number}, {"team", team_name(side)}});
}

void shuffle(const Call& call) {
  call.room.shuffle_teams();
  call.answer("Shuffled the teams.");
}

void vote_skip(const Call& call) { call.answer(call.votes.skip(voter_of(call), call.now)); }

void vote_kick(const Call& call) {
  const Seat& voter = voter_of(call);
  call.answer(call.votes.kick(voter, *read_seated(call, Rest::nothing).seat, call.now));
}

}  // namespace gridfire::action
