#include "common/pilot/pilot.hpp"

#include <algorithm>
#include <utility>

#include "common/pilot/weapon_sense.hpp"

namespace gridfire {
namespace {

Input glide_after_leader(const Perception& seen) {
  Input input;
  input.presses = seen.avatar.answered;
  if (seen.leader && !within(seen.place(), *seen.leader, tiles(3)))
    input.heading = angle_of(*seen.leader - seen.place());
  return rounded(input);
}

/// Whether the foe is out of the weapon's reach, and beyond water or lava.
bool must_go_round(const Perception& seen, const AimTarget& target) {
  const Vec place = place_of(target.body.spot);
  return !suits_range(seen, seen.held_weapon(), length(place - seen.place())) &&
         !clear_run(seen.grid(), seen.place(), place);
}

}  // namespace

Pilot::Pilot(Level level, std::uint64_t seed)
    : random_{scramble(seed)},
      skill_(skills[static_cast<std::size_t>(level)]),
      aim_control_(skill_, random_.next()),
      planner_(random_.next(), aim_control_.taste()),
      move_control_(skill_, random_.next()) {}

void Pilot::scan(const Perception& seen, Pathfinder& paths) {
  // Uneven gaps keep a crowd from all thinking on the same tick.
  next_scan_ = seen.now + skill_.scan + Ticks{random_.between(-1, 1)};
  const auto own = std::ranges::lower_bound(seen.bodies, seen.id, {}, &Body::id);
  if (own == seen.bodies.end() || own->id != seen.id) return;
  if (life_ != own->state.life) {
    life_ = own->state.life;
    planner_.begin_life(seen);
    move_control_ = MoveControl(skill_, random_.next());
  }

  aim_control_.scan(seen, own->state);
  const std::optional<AimTarget>& target = aim_control_.target();
  const Goal goal = planner_.choose(seen, own->state, target, paths);
  if (goal.trade != 0 && goal.done_at(seen.place())) aim_control_.trade(goal.trade);
  if (target && !goal.pressing) {
    if (!must_go_round(seen, *target) || !move_control_.travel(seen, {place_of(target->body.spot)}, paths))
      move_control_.duel(seen, *target);
  } else if (!move_control_.travel(seen, goal, paths)) {
    planner_.give_up(goal, seen.now);
  }
  const bool in_danger = move_control_.avoid(seen, Hazards(seen, skill_, aim_control_.taste()));
  // It thinks of its ability about as often as it sees a shot coming.
  uses_ability_ = wants_ability(seen, own->state, in_danger) && random_.percent(skill_.dodging / 3);
}

bool Pilot::wants_ability(const Perception& seen, BodyState own, bool in_danger) const {
  const std::optional<AbilityId> ability = seen.avatar.build.ability;
  if (!ability || seen.avatar.gunner.ability_wait > Ticks{0} || seen.avatar.crawling) return false;
  // To use it would end a spawn shield.
  if (own.is(shielded)) return false;
  const std::optional<AimTarget>& target = aim_control_.target();
  const auto foe_within = [&](int distance) {
    return target && seen.is_foe(target->body) && within(target->place_at(seen.now), seen.place(), tiles(distance));
  };
  switch (use_of(seen.rules, seen.rules.ability(*ability))) {
    case AbilityUse::escape:
      return in_danger || foe_within(2) || own.is(carrying) || (own.health < 50 && foe_within(8));
    case AbilityUse::heal:
      return own.health < 55;
    case AbilityUse::attack:
      break;
  }
  return foe_within(8);
}

Input Pilot::steer(const Perception& seen, Pathfinder& paths) {
  if (seen.avatar.restraint == Restraint::gliding) return glide_after_leader(seen);
  if (scans_at(seen.now)) scan(seen, paths);
  Input input;
  input.presses = seen.avatar.answered;
  const std::optional<Cell> obstacle = move_control_.step(seen, input);
  aim_control_.handle(seen, input, obstacle);
  if (std::exchange(uses_ability_, false)) press(input.presses.ability);
  return rounded(input);
}

}  // namespace gridfire
