#include "common/pilot/pilot.hpp"

#include <algorithm>

namespace gridfire {

Pilot::Pilot(Level level, std::uint64_t seed)
    : random_{scramble(seed)},
      skill_(skills[static_cast<std::size_t>(level)]),
      aim_control_(skill_, random_.next()),
      planner_(random_.next()),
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

  move_control_.watch_guns(seen);
  aim_control_.scan(seen, own->state);
  const std::optional<AimTarget>& target = aim_control_.target();
  const Goal goal = planner_.choose(seen, own->state, target, paths);
  if (target && !goal.pressing) {
    move_control_.duel(seen, *target);
  } else if (!move_control_.travel(seen, goal, paths)) {
    planner_.give_up(goal, seen.now);
  }
}

Input Pilot::steer(const Perception& seen, Pathfinder& paths) {
  if (scans_at(seen.now)) scan(seen, paths);
  Input input;
  input.presses = seen.avatar.answered;
  move_control_.step(seen, input);
  aim_control_.handle(seen, input);
  return rounded(input);
}

}  // namespace gridfire
