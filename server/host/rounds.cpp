#include "common/core/error.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

constexpr Ticks time_to_vote = 12s;
constexpr Ticks time_to_look = 3s;  ///< Between campaign maps, and after the last vote is in.
constexpr std::size_t ballot_length = 3;

enum class CarriedState : std::uint8_t { nothing, weapons, weapons_and_place };

int head_count(const HostState& host) {
  // A server that is set up for a crowd starts on a map for one.
  const int slots = host.settings.match.player_slots;
  return std::max({host.people, host.settings.bots, !host.round.match && slots > small_gathering ? slots : 0});
}

std::string map_for(const HostState& host, const MatchChoice& choice) {
  return choice.map.empty() ? host.services.maps_for(choice.mode, head_count(host)).front() : choice.map;
}

void carry_over(HostState& host, CarriedState carried) {
  for (Seat& seat : host.seats) {
    if (std::exchange(seat.in_match, false)) {
      const Player& player = host.world().player(seat.id);
      seat.carried = {.gunner = player.avatar.gunner};
      if (player.alive()) seat.carried.place = player.place();
    }
    // This also holds for one who missed the last match, and still has its luggage from the one before.
    if (carried != CarriedState::weapons_and_place) seat.carried.place.reset();
    if (carried == CarriedState::nothing) seat.carried.gunner.reset();
  }
}

/// Only admins are told the cause, which may name the server's files and quote from them.
void report_trouble(HostState& host, std::string_view event, std::string_view summary, std::string_view cause) {
  host.log(Severity::warning, event, cause);
  for (const Seat& seat : host.seats) {
    if (!seat.client) continue;
    whisper(*seat.client, summary);
    if (seat.client->admin) whisper(*seat.client, cause);
  }
}

void report_map_trouble(HostState& host, std::string_view cause) {
  report_trouble(host, "map", "A map could not be loaded.", cause);
}

void save_campaign(HostState& host, const std::string& map, const CampaignProgress& progress) {
  try {
    host.services.save_campaign(map, progress);
  } catch (const Error& error) {
    report_trouble(host, "campaign", "The campaign was not saved.", error.what());
  }
}

/// Takes its arguments by value, as they may be the present round's.
void begin(HostState& host, ModeKind mode, std::shared_ptr<const PackedMap> map, CampaignProgress campaign,
           CarriedState carried) {
  Round& round = host.round;
  MatchSetup setup{map->map, map->name, host.settings.rules, host.settings.match, host.settings.start, campaign};
  setup.open_ground = map->open_ground;
  setup.settings.mode = mode;
  setup.settings.player_slots = static_cast<int>(host.seats.size());
  if (round.match) {
    setup.start = host.world().now + Ticks{1};
    setup.settings.seed = scramble(host.world().settings.seed + 1);
    setup.settings.wait_for_ready = round.match->status().phase == Phase::waiting && host.settings.match.wait_for_ready;
  }
  // What can throw comes before the first change.
  Match match(setup);
  if (round.match) {
    host.counters.kills += host.world().tally.kills;
    host.counters.objectives += host.world().tally.objectives;
    carry_over(host, carried);
  }

  round.choice = {map->name, mode};
  round.map = std::move(map);
  round.campaign = std::move(campaign);
  round.epoch = (round.epoch + 1) % (Epoch::high + 1);
  round.ballot.clear();
  round.replicator = {};
  host.watcher.started(setup, round.map->bundle);
  round.match = std::move(match);
  host.match_state.paused = false;
  host.match_state.next_match.reset();
  host.log(Severity::info, "match", fmt::format("{} on {}", name_of(mode), round.map->name));
  if (mode == ModeKind::campaign) save_campaign(host, round.map->name, round.campaign);

  host.bots.restart();
  for (Seat& seat : host.seats) {
    if (seat.occupant == Occupant::bot) enter_match(host, seat);
    if (seat.client) offer_map(host, seat);
  }
}

/// The first choice is what is played if nobody votes.
std::vector<MatchChoice> draw_up_ballot(const HostState& host) {
  const std::vector<MatchChoice>& rotation = host.settings.rotation;
  const MatchChoice& present = host.round.choice;
  std::vector<MatchChoice> ballot;
  const auto offer = [&](MatchChoice choice) {
    choice.map = map_for(host, choice);
    if (ballot.size() < ballot_length && std::ranges::find(ballot, choice) == ballot.end()) ballot.push_back(choice);
  };
  if (rotation.size() > 1) {
    for (std::size_t i = 1; i <= rotation.size(); ++i) offer(rotation[(host.rotation_index + i) % rotation.size()]);
    return ballot;
  }
  if (present.mode == ModeKind::campaign) {
    offer(rotation.front().mode == present.mode && host.settings.campaign.came_from.empty()
              ? rotation.front()
              : MatchChoice{{}, present.mode});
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
  host.match_state.next_match = host.world().now + (match.next_level() ? time_to_look : time_to_vote);
  if (match.next_level()) return;
  if (host.round.choice.mode == ModeKind::campaign) save_campaign(host, {}, {});
  host.round.ballot = draw_up_ballot(host);
  if (!host.settings.votes) host.round.ballot.resize(1);
  for (const Seat& seat : host.seats) {
    if (seat.client) seat.client->vote.reset();
  }
}

/// Begins the match after a finished one. If its map does not load, the finished one is played again.
void go_on(HostState& host, const MatchChoice& next, const std::string& beside, const CampaignProgress& campaign,
           CarriedState carried) {
  const auto use = [&host, mode = next.mode, campaign, carried](std::shared_ptr<const PackedMap> map) {
    begin(host, mode, std::move(map), campaign, carried);
  };
  const auto fail = [&host](std::string_view cause) {
    report_map_trouble(host, cause);
    restart_round(host);
  };
  if (next.map != host.round.map->name) return start_loading(host, next.map, beside, {.use = use, .fail = fail});
  try {
    use(host.round.map);
  } catch (const Error& error) {
    fail(error.what());
  }
}

void start_next(HostState& host) {
  Round& round = host.round;
  if (const std::optional<NextLevel> next_level = round.match->next_level()) {
    return go_on(host, {next_level->map_name, ModeKind::campaign}, round.map->name, next_level->campaign,
                 next_level->keep_weapons ? CarriedState::weapons : CarriedState::nothing);
  }
  const auto& choices = host.match_state.ballot;
  const MatchChoice chosen =
      round.ballot[std::ranges::max_element(choices, {}, &BallotChoice::votes) - choices.begin()];
  const std::vector<MatchChoice>& rotation = host.settings.rotation;
  for (std::size_t step = 0; step < rotation.size(); ++step) {
    const MatchChoice& next = rotation[++host.rotation_index %= rotation.size()];
    if (next.mode == chosen.mode && (next.map.empty() || next.map == chosen.map)) break;
  }
  go_on(host, chosen, {}, {}, CarriedState::nothing);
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

void start_first_round(HostState& host) {
  const MatchChoice& first = host.settings.rotation.front();
  begin(host, first.mode, load_and_pack(host.services.load_map, map_for(host, first), {}), host.settings.campaign,
        CarriedState::nothing);
}

void change_round(HostState& host, const MatchChoice& choice, const CommandReply& reply) {
  const auto use = [&host, mode = choice.mode, reply](std::shared_ptr<const PackedMap> map) {
    begin(host, mode, std::move(map), {}, CarriedState::nothing);
    reply({.lines = {now_playing(host)}});
  };
  const auto fail = [reply](std::string_view cause) { reply({.ok = false, .lines = {std::string(cause)}}); };
  start_loading(host, map_for(host, choice), {}, {.use = use, .fail = fail});
}

std::string now_playing(const HostState& host) {
  return fmt::format("Playing {} on {}.", name_of(host.round.choice.mode), host.round.map->name);
}

void restart_round(HostState& host) {
  begin(host, host.round.choice.mode, host.round.map, host.round.campaign, CarriedState::nothing);
}

void reload_round(HostState& host) {
  if (host.loading) return;
  const auto use = [&host](std::shared_ptr<const PackedMap> map) {
    begin(host, host.round.choice.mode, std::move(map), host.round.campaign, CarriedState::weapons_and_place);
  };
  start_loading(host, host.round.map->name, {},
                {.use = use, .fail = [&host](std::string_view cause) { report_map_trouble(host, cause); }});
}

void run_round(HostState& host) {
  const Phase phase = host.round.match->status().phase;
  MatchState& match_state = host.match_state;
  if (phase == Phase::waiting && everyone_is_ready(host)) host.order(Begin{});
  if (phase != Phase::finished) return;
  if (!match_state.next_match) return open_ballot(host);

  int votes = 0;
  for (const BallotChoice& choice : match_state.ballot) votes += choice.votes;
  const Tick now = host.world().now;
  if (votes > 0 && votes == host.people) match_state.next_match = std::min(*match_state.next_match, now + time_to_look);
  if (now >= *match_state.next_match && !host.loading) start_next(host);
}

}  // namespace gridfire
