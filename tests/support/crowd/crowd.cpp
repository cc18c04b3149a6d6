#include "tests/support/crowd/crowd.hpp"

#include "server/content/rules_file.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

/// Rooms of two cells by two, each open to the right or downwards, and some both ways.
Grid maze_grid(Cell size, Random& random) {
  Grid grid(size.x, size.y);
  for (int y = 2; y < size.y - 1; y += 3) {
    for (int x = 2; x < size.x - 1; x += 3) {
      const Cell way = random.percent(50) ? Cell{1, 0} : Cell{0, 1};
      const int length = random.percent(10) ? 1 : 3;
      for (int i = 0; i < length; ++i) grid.set({x - way.x * i, y - way.y * i}, Ground::wall);
    }
  }
  return grid;
}

MatchSetup setup_of(const CrowdPlan& plan) {
  Random random{plan.seed};
  Map map{.grid = plan.maze ? maze_grid(plan.size, random) : pillared_grid(plan.size, plan.pillars, random)};
  const auto mark = [&](MarkerKind kind, int count, Team team = Team::none) {
    for (; count > 0; --count) {
      const Cell cell{random.below(plan.size.x), random.below(plan.size.y)};
      map.grid.set(cell, Ground::grass);
      map.markers.push_back({kind, cell, team});
    }
  };
  mark(MarkerKind::spawn, plan.players / 2 + 4);
  mark(MarkerKind::pickup, plan.pickups);
  mark(MarkerKind::flag, 1, Team::blue);
  mark(MarkerKind::flag, 1, Team::red);

  Rules rules = default_rules();
  rules.weapons[0] = rules.weapons[plan.weapon];
  if (plan.change_rules) plan.change_rules(rules);
  return {.map = std::make_shared<Map>(std::move(map)),
          .rules = rules,
          .settings = {.mode = plan.mode,
                       .score_limit = 0,
                       .time_limit = Ticks{0},
                       .enemies = plan.enemies,
                       .damage_scale = tiles(plan.harmless ? 0 : 1),
                       .player_slots = plan.players,
                       .seed = plan.seed}};
}

}  // namespace

Crowd::Crowd(const CrowdPlan& plan)
    : match(setup_of(plan)),
      random_{plan.seed},
      inputs_(plan.players),
      has_perks_(match.world().rules.starting_perks > 0) {
  for (int i = 0; i < plan.players; ++i) {
    match.apply(Enter{.player = entity_at(i), .bot = has_perks_});
    inputs_[i] = {.aim = wrap_angle(random_.below(Angle::turn)), .firing = true};
    inputs_[i].lag = Lag{random_.between(16, 64)};
  }
}

void Crowd::step() {
  for (Input& input : inputs_) {
    const int roll = random_.below(36 * 32 * 8);
    if (roll < 32 * 8) input.heading = wrap_angle(std::int64_t{roll % 32} * Angle::turn / 32);
    if (roll < 32) press(input.presses.hop);
    if (roll < 32 && roll % 2 == 0 && has_perks_) press(input.presses.ability);
    input.aim = input.aim + wrap_angle(512);
  }
  match.step(inputs_);
}

}  // namespace gridfire
