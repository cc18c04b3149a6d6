#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr Ticks time_to_vote = 12s;
constexpr Ticks time_to_look = 3s;  ///< Between campaign maps, and after the last vote is in.
constexpr std::size_t ballot_length = 3;

enum class Luggage : std::uint8_t { nothing, weapons, weapons_and_place };

int head_count(const HostState& host) {
  // A server that is set up for a crowd starts on a map for one.
  const int slots = host.settings.match.player_slots;
  return std::max({host.people, host.settings.bots, !host.round.match && slots > small_gathering ? slots : 0});
}

void pack_luggage(HostState& host, Luggage luggage) {
  for (Seat& seat : host.seats) {
    if (std::exchange(seat.in_match, false)) {
      const Player& player = host.world().player(seat.id);
      seat.luggage = {.gunner = player.avatar.gunner};
      if (player.alive()) seat.luggage.place = player.place();
    }
    // This also holds for one who missed the last match, and still has its luggage from the one before.
    if (luggage != Luggage::weapons_and_place) seat.luggage.place.reset();
    if (luggage == Luggage::nothing) seat.luggage.gunner.reset();
  }
}

/// Only admins are told the cause, which may name the server's files and quote from them.
void report_trouble(HostState& host, std::string_view event, std::string_view summary, const Error& cause) {
  host.log(Severity::warning, event, cause.what());
  for (const Seat& seat : host.seats) {
    if (!seat.client) continue;
    whisper(*seat.client, summary);
    if (seat.client->admin) whisper(*seat.client, cause.what());
  }
}

void save_campaign(HostState& host, const std::string& map, const CampaignProgress& progress) {
  try {
    host.services.save_campaign(map, progress);
  } catch (const Error& error) {
    report_trouble(host, "campaign", "The campaign was not saved.", error);
  }
}

/// Takes its arguments by value, as they may be the present round's.
void begin(HostState& host, ModeKind mode, NamedMap map, CampaignProgress campaign, Luggage luggage) {
  Round& round = host.round;
  MatchSetup setup{map.map, map.name, host.settings.rules, host.settings.match, host.settings.start, campaign};
  setup.settings.mode = mode;
  setup.settings.player_slots = static_cast<int>(host.seats.size());
  if (round.match) {
    setup.start = host.world().now + Ticks{1};
    setup.settings.seed = scramble(host.world().settings.seed + 1);
    setup.settings.wait_for_ready = round.match->status().phase == Phase::waiting && host.settings.match.wait_for_ready;
  }
  // What can throw comes before the first change.
  Match match(setup);
  if (map.map != round.map.map) {
    round.bundle = pack_bundle(*map.map);
    round.hash = hash_bundle(round.bundle);
  }
  if (round.match) {
    host.counters.kills += host.world().tally.kills;
    host.counters.objectives += host.world().tally.objectives;
    pack_luggage(host, luggage);
  }

  round.fixture = {map.name, mode};
  round.map = std::move(map);
  round.campaign = std::move(campaign);
  round.epoch = (round.epoch + 1) % (Epoch::high + 1);
  round.ballot.clear();
  round.replicator = {};
  host.watcher.started(setup, round.bundle);
  round.match = std::move(match);
  host.situation.paused = false;
  host.situation.next_match.reset();
  host.log(Severity::info, "match", fmt::format("{} on {}", name_of(mode), round.map.name));
  if (mode == ModeKind::campaign) save_campaign(host, round.map.name, round.campaign);

  host.bots.restart();
  for (Seat& seat : host.seats) {
    if (seat.occupant == Occupant::bot) enter_match(host, seat);
    if (seat.client) offer_map(host, seat);
  }
}

/// The first choice is what is played if nobody votes.
std::vector<Fixture> draw_up_ballot(const HostState& host) {
  const std::vector<Fixture>& rotation = host.settings.rotation;
  const Fixture& present = host.round.fixture;
  std::vector<Fixture> ballot;
  const auto offer = [&](Fixture fixture) {
    if (fixture.map.empty()) fixture.map = host.services.maps_for(fixture.mode, head_count(host)).front();
    if (ballot.size() < ballot_length && std::ranges::find(ballot, fixture) == ballot.end()) ballot.push_back(fixture);
  };
  if (rotation.size() > 1) {
    for (std::size_t i = 1; i <= rotation.size(); ++i) offer(rotation[(host.rotation_index + i) % rotation.size()]);
    return ballot;
  }
  if (present.mode == ModeKind::campaign) {
    offer(rotation.front().mode == present.mode && host.settings.campaign.came_from.empty()
              ? rotation.front()
              : Fixture{{}, present.mode});
    offer({{}, ModeKind::horde});
    return ballot;
  }
  // A host who named a map keeps it until people vote for another.
  if (!rotation.front().map.empty()) offer(present);
  const std::vector<std::string> maps = host.services.maps_for(present.mode, head_count(host));
  for (std::size_t i = 0; i < std::min<std::size_t>(maps.size(), 2); ++i) {
    if (maps[i] != present.map) offer({maps[i], present.mode});
  }
  offer(present);
  return ballot;
}

void open_ballot(HostState& host) {
  const Match& match = *host.round.match;
  ++host.counters.matches_finished;
  host.log(Severity::info, "result", match.status().objective.str());
  host.situation.next_match = host.world().now + (match.sequel() ? time_to_look : time_to_vote);
  if (match.sequel()) return;
  if (host.round.fixture.mode == ModeKind::campaign) save_campaign(host, {}, {});
  host.round.ballot = draw_up_ballot(host);
  if (!host.settings.votes) host.round.ballot.resize(1);
  for (const Seat& seat : host.seats) {
    if (seat.client) seat.client->vote.reset();
  }
}

void start_next(HostState& host) {
  Round& round = host.round;
  if (const std::optional<Sequel> sequel = round.match->sequel()) {
    const bool again = sequel->map_name == round.map.name;
    return begin(host, ModeKind::campaign, again ? round.map : host.services.load_map(sequel->map_name, round.map.name),
                 sequel->campaign, sequel->keep_weapons ? Luggage::weapons : Luggage::nothing);
  }
  const auto& choices = host.situation.ballot;
  const Fixture chosen = round.ballot[std::ranges::max_element(choices, {}, &BallotChoice::votes) - choices.begin()];
  const std::vector<Fixture>& rotation = host.settings.rotation;
  for (std::size_t step = 0; step < rotation.size(); ++step) {
    const Fixture& next = rotation[++host.rotation_index %= rotation.size()];
    if (next.mode == chosen.mode && (next.map.empty() || next.map == chosen.map)) break;
  }
  if (chosen.map != round.map.name) return start_round(host, chosen);
  begin(host, chosen.mode, round.map, {}, Luggage::nothing);
}

/// An idle player holds nobody up, but a match does not start for the idle alone.
bool everyone_is_ready(const HostState& host) {
  bool wanted = false;
  for (const Seat& seat : host.seats) {
    if (!seat.client) continue;
    if (!seat.ready()) return false;
    wanted = wanted || seat.client->ready || !seat.client->benched;
  }
  return wanted;
}

}  // namespace

void start_round(HostState& host, const Fixture& fixture, const CampaignProgress& campaign) {
  const std::string name =
      fixture.map.empty() ? host.services.maps_for(fixture.mode, head_count(host)).front() : fixture.map;
  begin(host, fixture.mode, host.services.load_map(name, {}), campaign, Luggage::nothing);
}

void restart_round(HostState& host) {
  begin(host, host.round.fixture.mode, host.round.map, host.round.campaign, Luggage::nothing);
}

void reload_round(HostState& host) {
  const Round& round = host.round;
  try {
    begin(host, round.fixture.mode, host.services.load_map(round.map.name, {}), round.campaign,
          Luggage::weapons_and_place);
  } catch (const Error& error) {
    report_trouble(host, "map", "A map could not be loaded.", error);
  }
}

void run_round(HostState& host) {
  const Phase phase = host.round.match->status().phase;
  Situation& situation = host.situation;
  if (phase == Phase::waiting && everyone_is_ready(host)) host.order(Begin{});
  if (phase != Phase::finished) return;
  if (!situation.next_match) return open_ballot(host);

  int votes = 0;
  for (const BallotChoice& choice : situation.ballot) votes += choice.votes;
  const Tick now = host.world().now;
  if (votes > 0 && votes == host.people) situation.next_match = std::min(*situation.next_match, now + time_to_look);
  if (now < *situation.next_match) return;
  try {
    start_next(host);
  } catch (const Error& error) {
    report_trouble(host, "map", "A map could not be loaded.", error);
    restart_round(host);
  }
}

}  // namespace gridfire
