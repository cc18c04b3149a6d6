#include "common/rules/avatar.hpp"

#include <algorithm>
#include <utility>

namespace gridfire {
namespace {

/// A press that comes at most this early is kept until it can be answered.
constexpr Ticks early_press{7};
constexpr int crawling_pace = -70;

/// Says whether there is a press to answer now, and marks it as answered unless it is only a little early.
bool take_press(std::uint8_t pressed, std::uint8_t& answered, Ticks wait = {}) {
  const bool is_new = pressed != answered;
  if (wait == Ticks{0} || wait > early_press) answered = pressed;
  return is_new && wait == Ticks{0};
}

/// Returns a visitor of triggers that makes the runner dash.
auto dashing_along(Runner& runner, Angle heading) {
  return [&runner, heading](const Trigger& trigger) {
    const Effect& effect = trigger.effect;
    if (effect.kind != EffectKind::dash || !trigger.is_foreseeable()) return;
    fling(runner, direction(heading + effect.turn) * effect.speed, effect.time);
  };
}

void move(Avatar& avatar, const Input& input, const Rules& rules, const Grid& grid, Actions& actions) {
  Runner& runner = avatar.runner;
  const bool gripped = avatar.grip > 0;
  if (take_press(input.presses.hop, avatar.answered.hop, gripped ? Ticks{0} : runner.hop_wait)) {
    if (gripped) --avatar.grip;
    actions.hopped = !gripped && !avatar.crawling && try_hop(runner);
  }
  const Stats& stats = avatar.build.stats;
  const bool was_airborne = runner.airborne();
  const int pace = avatar.crawling ? crawling_pace : stats[Stat::speed];
  // Maps count on how far a hop goes, so no perk shortens it.
  run(runner, gripped ? std::nullopt : input.heading, grid,
      was_airborne ? Traction{.pace = avatar.crawling ? pace : std::max(pace, 0)}
                   : traction_at(runner.place, pace, grid, rules));
  actions.landed = was_airborne && !runner.airborne();
  if (!actions.landed) return;
  runner.hop_wait = std::min(runner.hop_wait, Ticks{hastened(runner.hop_wait.count(), stats[Stat::hops])});
}

void glide(Runner& runner, std::optional<Angle> heading, const Grid& grid) {
  const auto on_grain = [](Fixed length) { return Fixed{length.raw / runner_grain.raw * runner_grain.raw}; };
  const Vec way = heading ? direction(*heading) * glide_speed : Vec{};
  const auto moved = [&](Fixed from, Fixed step, int side) {
    return std::clamp(from + on_grain(step), tiles(1, 2), tiles(side) - tiles(1, 2));
  };
  runner = {.place = {moved(runner.place.x, way.x, grid.width()), moved(runner.place.y, way.y, grid.height())}};
}

void use_hands(Avatar& avatar, const Input& input, const Rules& rules, Actions& actions) {
  auto& [runner, gunner, answered, grip, crawling, build, restraint] = avatar;
  if (gunner.ability_wait > Ticks{0}) --gunner.ability_wait;
  const bool chooses = take_press(input.presses.choose, answered.choose);
  const bool drops = take_press(input.presses.drop, answered.drop);
  const bool uses = take_press(input.presses.ability, answered.ability, gunner.ability_wait);
  if (crawling) return;

  if (restraint == Restraint::none) {
    if (chooses && gunner.has(input.chosen)) gunner.hold(input.chosen);
    if (drops && gunner.held != 0) actions.dropped = gunner.let_go();
  }
  actions.used_ability = uses && build.ability && grip == 0;
  if (!actions.used_ability) return;
  const Ticks wait{hastened(rules.ability(*build.ability).cooldown.count(), build.stats[Stat::recharge])};
  gunner.ability_wait = std::min(wait, max_ability_wait);
}

}  // namespace

Actions act(Avatar& avatar, const Input& input, const InFlight& in_flight, const Rules& rules, const Grid& grid) {
  auto& [runner, gunner, answered, grip, crawling, build, restraint] = avatar;
  Actions actions;
  if (restraint == Restraint::gliding) {
    answered = input.presses;
    glide(runner, input.heading, grid);
    return actions;
  }
  move(avatar, input, rules, grid, actions);
  use_hands(avatar, input, rules, actions);
  actions.for_each_moment([&](When when) {
    for_each_trigger(build, rules, when, dashing_along(runner, input.heading.value_or(input.aim)));
  });

  if (gunner.cooldown > Ticks{0}) --gunner.cooldown;
  const bool pulled = take_press(input.presses.fire, answered.fire, gunner.cooldown) || input.firing;
  const std::uint8_t slot = gunner.held;
  const WeaponSlot held = gunner.slots[slot];
  if (restraint == Restraint::unarmed || !try_fire(gunner, pulled && grip == 0, build.stats, rules, in_flight))
    return actions;
  if (restraint == Restraint::one_weapon) gunner.slots[gunner.held = slot] = held;
  actions.shot = aim_shot(rules, held.weapon, runner.place, input.aim, gunner.shots_fired);
  actions.shot->boost = boost_of(build.stats);
  actions.tier = held.tier;
  for_each_trigger(rules.weapon(held.weapon).triggers, When::fire, dashing_along(runner, input.aim));
  for_each_trigger(build, rules, When::fire, dashing_along(runner, input.aim));
  return actions;
}

}  // namespace gridfire
