#include "common/rules/movement.hpp"

#include <algorithm>
#include <utility>

#include "common/rules/body.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

constexpr Fixed full_acceleration = runner_grain * 25;  ///< Full speed in five ticks.

Vec in_grains(Vec velocity) {
  const auto snap = [](Fixed part) {
    return runner_grain * (std::clamp(part, -max_runner_speed, max_runner_speed).raw / runner_grain.raw);
  };
  return {snap(velocity.x), snap(velocity.y)};
}

/// A player who lands with its centre over land is moved onto it. Any other is put back where it jumped.
Vec landing_place(const Runner& runner, const Grid& grid) {
  const Vec at = runner.place;
  const auto inside_cell = [](Fixed part) {
    return std::clamp(part, tiles(part.floor()) + player_radius, tiles(part.floor() + 1) - player_radius);
  };
  const Vec inside{inside_cell(at.x), inside_cell(at.y)};
  for (const Vec place : {at, Vec{inside.x, at.y}, Vec{at.x, inside.y}, inside}) {
    if (fits(grid, {player_radius}, place)) return place;
  }
  return runner.shore;
}

/// Takes a tick off `time`, and says whether any was left.
bool spend(Ticks& time) {
  if (time == Ticks{0}) return false;
  --time;
  return true;
}

void take_hold(Runner& runner, const Hindrance& hindrance) {
  if (hindrance.pulled > Ticks{0}) fling(runner, hindrance.pull, hindrance.pulled);
  runner.chilled = std::max(runner.chilled, hindrance.chilled);
  runner.stunned = std::max(runner.stunned, hindrance.stunned);
}

void steer(Runner& runner, std::optional<Angle> heading, const Traction& traction) {
  if (spend(runner.coming.wait) && runner.coming.wait == Ticks{0}) take_hold(runner, std::exchange(runner.coming, {}));
  const Fixed speed = Fixed{raised(run_speed.raw, traction.pace)} / (spend(runner.chilled) ? 2 : 1);
  if (spend(runner.stunned)) heading.reset();
  if (spend(runner.flung)) {
    // A dash ends at running speed, and not in a long skid.
    if (runner.flung > Ticks{0} || within(runner.velocity, {}, speed)) return;
    runner.velocity = in_grains(with_length(runner.velocity, speed));
    return;
  }
  const Vec wanted = heading ? in_grains(direction(*heading) * speed) : Vec{};
  const Fixed acceleration = full_acceleration * traction.grip / 100;
  const Vec change = wanted - runner.velocity;
  runner.velocity += within(change, {}, acceleration) ? change : in_grains(with_length(change, acceleration));
}

}  // namespace

bool try_hop(Runner& runner) {
  if (runner.hop_wait > Ticks{0} || runner.stunned > Ticks{0}) return false;
  runner.hop_wait = hop_period;
  runner.shore = runner.place;
  return true;
}

Traction traction_at(Vec place, int pace, const Grid& grid, const Rules& rules) {
  const ThingKind* thing = rules.find(grid.thing(cell_of(place)));
  if (thing == nullptr) return {.pace = pace};
  return {raised(100 + pace, thing->speed) - 100, thing->grip, in_grains(direction(thing->heading) * thing->carry)};
}

void run(Runner& runner, std::optional<Angle> heading, const Grid& grid, const Traction& traction) {
  steer(runner, heading, traction);
  const bool was_airborne = runner.airborne();
  runner.place = slide(grid, {player_radius, was_airborne}, runner.place, in_grains(runner.velocity + traction.drift));
  spend(runner.hop_wait);
  if (was_airborne && !runner.airborne()) {
    runner.place = landing_place(runner, grid);
    runner.shore = {};
  }
}

void fling(Runner& runner, Vec velocity, Ticks time) {
  runner.velocity = in_grains(velocity);
  runner.flung = time;
}

void hinder(Runner& runner, const Hindrance& hindrance) {
  Hindrance& coming = runner.coming;
  if (coming.wait == Ticks{0}) coming.wait = std::max(hindrance.wait, Ticks{1});
  if (hindrance.pulled > Ticks{0}) {
    coming.pull = in_grains(hindrance.pull);
    coming.pulled = hindrance.pulled;
  }
  coming.chilled = std::max(coming.chilled, hindrance.chilled);
  coming.stunned = std::max(coming.stunned, hindrance.stunned);
}

void shove(Runner& runner, Vec push) { runner.velocity = in_grains(runner.velocity + push); }

Fixed hop_height(Ticks age) {
  constexpr Fixed gravity = tiles(1, 100);
  constexpr Fixed take_off = gravity * static_cast<int>(hop_flight.count()) / 2;
  const int t = static_cast<int>(std::clamp(age, Ticks{0}, hop_flight).count());
  return take_off * t - gravity * (t * t) / 2;
}

}  // namespace gridfire
