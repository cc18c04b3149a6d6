#include "server/room/simulate.hpp"

#include <algorithm>
#include <utility>

#include "common/map/ray.hpp"
#include "server/room/game_log.hpp"
#include "server/room/room.hpp"

namespace gridfire {
namespace {

constexpr Ticks spawn_grace = 2s;
constexpr Ticks stuck_after = 10s;
/// Waits are measured in steps of this, up to `longest_wait`.
constexpr Ticks wait_step{6};
constexpr Ticks longest_wait = 2min;

/// How long players waited for something after spawning.
class Waits {
 public:
  void add(Ticks wait) {
    ++counts_[std::min(wait, longest_wait) / wait_step];
    ++total_;
  }

  [[nodiscard]] double median_seconds() const {
    std::int64_t steps = 0;
    for (std::int64_t passed = counts_[0]; passed * 2 < total_; passed += counts_[steps]) ++steps;
    return std::chrono::duration<double>(wait_step * steps).count();
  }

 private:
  std::array<std::int64_t, longest_wait / wait_step + 1> counts_{};
  std::int64_t total_ = 0;
};

/// What is being timed of one player.
struct Stopwatches {
  Presence presence = Presence::absent;
  bool was_stuck = false;
  Vec anchor;
  Ticks anchored{};
  /// Time alive since a spawn; none once the wait is over.
  std::optional<Ticks> without_foe;
  std::optional<Ticks> without_weapon;
};

bool sees_foe(const World& world, EntityId id) {
  const HistoryFrame& frame = *world.history.at(world.now);
  const Player& player = world.players[index_of(id)];
  const Vec here = player.avatar.runner.place;
  bool sees = false;
  frame.index.for_each_in(area_around(here, half_view), [&](const SpatialIndex::Entry& entry) {
    const Body& body = frame.bodies[entry.item];
    sees = sees || (body.id != id && body.state.solid() && opposed(player.team, body.state.team) &&
                    in_sight(world.grid(), here, place_of(body.spot)));
  });
  return sees;
}

/// Collects the figures of a report as the matches are played.
class Scorekeeper : public MatchWatcher {
 public:
  explicit Scorekeeper(bool wipe_ends_game) : games_(wipe_ends_game) {}

  void started(const MatchSetup& /*setup*/, ByteView /*bundle*/) override {
    finished_ = false;
    games_.start_match();
    for (Stopwatches& watches : watches_) watches.presence = Presence::absent;
  }

  void stepped(const Match& match, std::span<const Input> inputs) override {
    const World& world = match.world();
    watches_.resize(world.players.size());
    for (std::size_t index = 0; index < watches_.size(); ++index) time_player(world, entity_at(index), inputs[index]);
    for (const Casualty& casualty : world.casualties) {
      ++report_.deaths;
      if (casualty.lived <= spawn_grace) ++report_.spawn_deaths;
      if (casualty.weapon && !casualty.enemy_kind && casualty.killer != casualty.victim) {
        ++report_.kills_by_weapon[std::string(world.rules.weapon(*casualty.weapon).name.str())];
      }
    }
    games_.watch(match);
    const MatchStatus& status = match.status();
    if (status.phase == Phase::finished && !std::exchange(finished_, true)) {
      ++report_.matches_finished;
      const bool one_player = status.winner == Team::none && status.champion != nobody;
      ++report_.wins[one_player ? "player" : status.winner == Team::none ? "draw" : name_of(status.winner)];
    }
  }

  [[nodiscard]] std::size_t games() const { return games_.size(); }

  [[nodiscard]] SimulationReport report(const World& world) const {
    SimulationReport report = report_;
    report.stuck_bots = std::ranges::count_if(watches_, &Stopwatches::was_stuck);
    report.seconds_to_foe = foe_waits_.median_seconds();
    report.seconds_to_weapon = weapon_waits_.median_seconds();
    games_.write_to(report, world);
    return report;
  }

 private:
  void time_player(const World& world, EntityId id, const Input& input) {
    const Player& player = world.players[index_of(id)];
    Stopwatches& watches = watches_[index_of(id)];
    const Presence before = std::exchange(watches.presence, player.presence);
    if (!player.alive()) return;
    if (before != Presence::alive && before != Presence::downed) {
      watches.without_foe = watches.without_foe.value_or(Ticks{0});
      watches.without_weapon = watches.without_weapon.value_or(Ticks{0});
    }

    const Vec place = player.avatar.runner.place;
    if (before != Presence::alive || !input.heading || !within(place, watches.anchor, tiles(1))) {
      watches.anchor = place;
      watches.anchored = {};
    }
    if (++watches.anchored >= stuck_after) watches.was_stuck = true;

    const auto wait = [](std::optional<Ticks>& waited, Waits& waits, const auto& is_over) {
      if (waited && ++*waited % wait_step == Ticks{0} && is_over()) waits.add(*std::exchange(waited, std::nullopt));
    };
    wait(watches.without_foe, foe_waits_, [&] { return sees_foe(world, id); });
    wait(watches.without_weapon, weapon_waits_, [&] { return player.avatar.gunner.held != 0; });
  }

  SimulationReport report_;
  std::vector<Stopwatches> watches_;
  GameLog games_;
  Waits foe_waits_;
  Waits weapon_waits_;
  bool finished_ = false;
};

}  // namespace

SimulationReport simulate(const RoomSettings& asked, const RoomServices& services, Ticks length,
                          std::size_t most_games) {
  RoomSettings settings = asked;
  settings.sleep_when_empty = false;
  settings.exhibition = true;
  settings.match.wait_for_ready = false;
  const auto log_warnings = [&](Severity severity, std::string_view event, std::string_view text) {
    if (severity != Severity::info) services.log(severity, event, clean_text(text, max_log_text_bytes));
  };

  // A party that is too weak for a campaign would try one map for ever.
  Scorekeeper scorekeeper(most_games != SIZE_MAX);
  Room room(settings,
            {.load_map = services.load_map,
             .maps_for = services.maps_for,
             .rules_of = services.rules_of,
             .log = log_warnings},
            {}, scorekeeper, Instant{});
  for (Ticks played{1}; played <= length && scorekeeper.games() < most_games; ++played) {
    const std::size_t games = scorekeeper.games();
    room.tick(Instant{std::chrono::ceil<Duration>(played)});
    if (scorekeeper.games() > games && scorekeeper.games() < most_games && room.live().match().next_level())
      room.cycle().change(settings.rotation.front(), [](const std::optional<std::string>&) {});
  }

  SimulationReport report = scorekeeper.report(room.live().world());
  const MatchTotals totals = room.cycle().totals();
  report.ticks = room.ticks();
  report.state_hash = room.live().match().state_hash();
  report.kills = totals.kills;
  report.objectives_completed = totals.objectives;
  return report;
}

}  // namespace gridfire
