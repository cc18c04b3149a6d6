// Capture the flag: bring the other side's flag to your own, while your own is at its base.

#include "common/core/error.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed flag_reach = tiles(7, 8);
constexpr Ticks flag_return = 20s;
constexpr int capture_points = 5;
constexpr int return_points = 1;

void send_home(Flag& flag) {
  flag = {.team = flag.team, .base = flag.base, .place = centre_of(flag.base), .life = next_life(flag.life)};
}

/// Follows the carrier, and drops the flag where one has died, left or changed sides.
void carry(World& world, Flag& flag) {
  if (flag.carrier == nobody) return;
  const Player& carrier = world.player(flag.carrier);
  if (carrier.carrying) {
    flag.place = footing(world, carrier);
    return;
  }
  world.announcements.push_back({Milestone::flag_dropped, flag.carrier, rival_of(flag.team)});
  flag.carrier = nobody;
  flag.returns_at = world.now + flag_return;
  flag.life = next_life(flag.life);
}

void be_touched(World& world, Flag& flag) {
  if (flag.carrier != nobody) return;
  Player* player = nearest_player(world, flag.place, {flag_reach, flag_reach}, [&](const Player& one) {
    return within(one.place(), flag.place, flag_reach) && (one.team != flag.team || flag.returns_at);
  });
  if (player == nullptr) {
    if (!flag.returns_at || world.now < *flag.returns_at) return;
    send_home(flag);
    world.announcements.push_back({Milestone::flag_returned, nobody, flag.team});
  } else if (player->team == flag.team) {
    send_home(flag);
    player->score += return_points;
    world.announce(Milestone::flag_returned, world.id_of(*player));
  } else {
    flag.carrier = world.id_of(*player);
    flag.returns_at.reset();
    player->carrying = true;
    player->shield_ends = world.now;
    world.announce(Milestone::flag_taken, flag.carrier);
  }
}

void try_capture(World& world, Flag& taken, const Flag& own) {
  if (taken.carrier == nobody || !own.at_base()) return;
  Player& carrier = world.player(taken.carrier);
  if (!within(carrier.place(), own.place, flag_reach)) return;
  world.announce(Milestone::flag_captured, taken.carrier);
  send_home(taken);
  carrier.carrying = false;
  carrier.score += capture_points;
  ++world.tally.objectives;
  score_for(world, own.team, "The last flag was captured");
}

class CaptureTheFlag final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override { return {.respawn = 5s, .score_limit = 3, .time_limit = 8min}; }

  void prepare(World& world) override {
    const std::vector<Marker>& markers = world.map->markers;
    for (const Team team : {Team::blue, Team::red}) {
      const auto marker = std::ranges::find_if(
          markers, [&](const Marker& one) { return one.kind == MarkerKind::flag && one.team == team; });
      if (marker == markers.end()) throw Error("the map needs a flag for each team to be played as ctf");
      send_home(world.flags.emplace_back(Flag{.team = team, .base = marker->cell}));
    }
  }

  void step(World& world) override {
    for (Flag& flag : world.flags) carry(world, flag);
    for (Flag& flag : world.flags) be_touched(world, flag);
    try_capture(world, world.flags[0], world.flags[1]);
    try_capture(world, world.flags[1], world.flags[0]);
  }

  void describe(World& world) override {
    for (const Flag& flag : world.flags) {
      world.status.beacons.push_back({BeaconKind::base, flag.team, flag.base});
      const BeaconKind kind = flag.carrier == nobody ? BeaconKind::flag : BeaconKind::carried_flag;
      world.status.beacons.push_back({kind, flag.team, cell_of(flag.place)});
    }
    const bool both_away = std::ranges::none_of(world.flags, &Flag::at_base);
    set_objective(world, both_away ? "Get your own flag back before you can score" : "Bring their flag to your base");
  }

  [[nodiscard]] int score_limit_for(const World& world) const override {
    return traits().score_limit + doublings_from(16, world);
  }
  [[nodiscard]] bool is_tied(const World& world) const override { return teams_are_tied(world); }
  void time_up(World& world) override { finish_on_team_scores(world); }
};

}  // namespace

std::unique_ptr<Mode> make_ctf() { return std::make_unique<CaptureTheFlag>(); }

}  // namespace gridfire
