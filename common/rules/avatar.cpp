#include "common/rules/avatar.hpp"

namespace gridfire {
namespace {

/// A press that comes at most this early is kept until it can be answered.
constexpr Ticks early_press{7};

}  // namespace

std::optional<Shot> act(Avatar& avatar, const Input& input, const InFlight& in_flight, const Rules& rules,
                        const Grid& grid) {
  auto& [runner, gunner, answered] = avatar;

  if (input.presses.hop != answered.hop) try_hop(runner);
  if (runner.hop_wait > early_press) answered.hop = input.presses.hop;
  run(runner, input.heading, grid);

  if (input.presses.choose != answered.choose && gunner.has(input.chosen)) gunner.held = input.chosen;
  answered.choose = input.presses.choose;

  if (gunner.cooldown > Ticks{0}) --gunner.cooldown;
  const bool triggered = input.firing || input.presses.fire != answered.fire;
  if (gunner.cooldown == Ticks{0} || gunner.cooldown > early_press) answered.fire = input.presses.fire;
  const WeaponId weapon = gunner.weapon();
  if (!triggered || !try_fire(gunner, rules, in_flight)) return std::nullopt;
  return aim_shot(rules, weapon, runner.place, input.aim, gunner.shots_fired);
}

}  // namespace gridfire
