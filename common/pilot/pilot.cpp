#include "common/pilot/pilot.hpp"

#include <algorithm>

namespace gridfire {

Pilot::Pilot(Level level, std::uint64_t seed)
    : random_{scramble(seed)},
      skill_(skills[static_cast<std::size_t>(level)]),
      marksman_(skill_, random_.next()),
      errands_(random_.next()),
      footwork_(skill_, random_.next()) {}

void Pilot::glance(const Perception& seen, Wayfinder& ways) {
  // Uneven gaps keep a crowd from all thinking on the same tick.
  next_glance_ = seen.now + skill_.glance + Ticks{random_.between(-1, 1)};
  const auto own = std::ranges::lower_bound(seen.bodies, seen.id, {}, &Body::id);
  if (own == seen.bodies.end() || own->id != seen.id) return;
  if (life_ != own->state.life) {
    life_ = own->state.life;
    errands_.begin_life(seen);
    footwork_ = Footwork(skill_, random_.next());
  }

  footwork_.watch_guns(seen);
  marksman_.glance(seen, own->state);
  const std::optional<Quarry>& quarry = marksman_.quarry();
  const Errand errand = errands_.choose(seen, own->state, quarry, ways);
  if (quarry && !errand.pressing) {
    footwork_.duel(seen, *quarry);
  } else if (!footwork_.travel(seen, errand, ways)) {
    errands_.give_up(errand, seen.now);
  }
}

Input Pilot::steer(const Perception& seen, Wayfinder& ways) {
  if (glances_at(seen.now)) glance(seen, ways);
  Input input;
  input.presses = seen.avatar.answered;
  footwork_.step(seen, input);
  marksman_.handle(seen, input);
  return rounded(input);
}

}  // namespace gridfire
