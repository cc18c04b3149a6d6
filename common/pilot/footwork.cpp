#include "common/pilot/footwork.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridfire {
namespace {

constexpr int look_ahead_cells = 5;
constexpr Fixed personal_space = tiles(4);

bool is_hop(Cell from, Cell to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > 1; }

/// The heading nearest to `wanted` that has room to run, if any, trying first to the side `side`.
std::optional<Angle> open_heading(const Grid& grid, Vec here, Angle wanted, int side) {
  for (const int turn : {0, 30, -30, 60, -60, 90, -90, 135, -135, 180}) {
    const Angle heading = wanted + degrees(side < 0 ? -turn : turn);
    if (clear_run(grid, here, here + direction(heading) * tiles(3, 2))) return heading;
  }
  return std::nullopt;
}

}  // namespace

void Footwork::cut_corners(const Grid& grid, Vec here) {
  for (int cut = 0; cut < look_ahead_cells && trail_.size() > 1; ++cut) {
    const Cell after = trail_[trail_.size() - 2];
    if (is_hop(trail_.back(), after) || !within(here, centre_of(after), tiles(look_ahead_cells)) ||
        !clear_run(grid, here, centre_of(after))) {
      return;
    }
    trail_.pop_back();
  }
}

bool Footwork::travel(const Perception& seen, const Errand& errand, Wayfinder& ways) {
  if (seen.avatar.runner.airborne() && errand_) return true;
  const Grid& grid = seen.map.grid;
  const Vec here = seen.place();
  const Cell goal = cell_of(errand.place);
  const bool was_travelling = errand_.has_value();
  errand_ = errand;
  if (errand.done_at(here) || (within(here, errand.place, tiles(12)) && clear_run(grid, here, errand.place))) {
    trail_.clear();
    return true;
  }

  const bool goal_moved = !within(centre_of(goal), centre_of(trail_goal_), length(errand.place - here) / 4);
  if (!was_travelling || trail_.size() < 2 || goal_moved || seen.now > trail_laid_ + 2s) {
    if (seen.avatar.runner.airborne()) {
      errand_.reset();
      return true;
    }
    ways.lay(grid, cell_of(here), goal, seen.now, trail_);
    trail_goal_ = goal;
    trail_laid_ = seen.now;
    crossing_ = false;
    if (errand.optional && std::ssize(trail_) > length(errand.place - here).floor() * 2 + 4) trail_.clear();
  }
  if (!crossing_) cut_corners(grid, here);
  return !trail_.empty();
}

void Footwork::duel(const Perception& seen, const Quarry& quarry) {
  if (seen.avatar.runner.airborne() || seen.now < bolts_until_) return;
  errand_.reset();
  if (seen.now >= strafes_until_) {
    strafes_until_ = seen.now + Ticks{random_.between(25, 70)};
    const int side = random_.percent(50) ? 1 : -1;
    strafe_ = random_.percent(skill_.flat_footed) ? 0 : side;
  }
  const Vec here = seen.place();
  const Vec offset = quarry.place_at(seen.now) - here;
  const Vec towards = with_length(offset, tiles(1));
  const Fixed range = std::min(favourite_range(seen.held_weapon()), skill_.attention * 2 / 3);
  Vec urge = towards * std::clamp((length(offset) - range) / 3, -tiles(1), tiles(3, 2));
  urge += Vec{-towards.y, towards.x} * strafe_;

  for (const Body& body : seen.bodies) {
    if (body.id == seen.id || !body.state.solid()) continue;
    const bool monster = body.state.kind == BodyKind::enemy;
    const Vec away = here - place_of(body.spot);
    const Fixed room = monster ? personal_space + radius_of(body.state, seen.rules) : tiles(3, 2);
    if (within(away, {}, room)) urge += with_length(away, (room - length(away)) / 2);
  }
  hops_ = quarry.body.state.kind == BodyKind::player && random_.percent(skill_.dodging / 20);
  heading_.reset();
  if (!within(urge, {}, tiles(1, 2))) heading_ = open_heading(seen.map.grid, here, angle_of(urge), strafe_);
}

void Footwork::watch_guns(const Perception& seen) {
  std::optional<Ticks> soonest;
  for (const Body& body : seen.bodies) {
    if (body.state.kind != BodyKind::enemy || !body.state.is(winding_up)) continue;
    const Weapon* gun = seen.rules.gun_of(seen.rules.enemies[body.state.variant]);
    const Vec offset = seen.place() - place_of(body.spot);
    const Angle off_course = angle_of(offset) - angle_of_facing(body.facing);
    if (gun == nullptr || std::abs(off_course.signed_raw()) > degrees(20).raw + gun->spread.raw) continue;
    const Ticks flight{length(offset).raw / std::max(gun->speed.raw, 1)};
    soonest = std::min(flight, soonest.value_or(flight));
  }
  // It cannot tell when the wind-up will end, so it puts the hop off at each glance until then.
  if (soonest) dodges_at_ = seen.now + std::max(*soonest - hop_flight / 2, skill_.glance);
}

void Footwork::follow_trail(const Perception& seen) {
  const Runner& runner = seen.avatar.runner;
  const bool at_next = !trail_.empty() && within(runner.place, centre_of(trail_.back()), tiles(1, 3));
  // A hop is longer than a narrow stream, so it brakes over the far shore.
  if (runner.airborne() ? crossing_ && at_next : errand_->done_at(runner.place)) {
    heading_.reset();
    return;
  }
  if (at_next) {
    const Cell reached = trail_.back();
    trail_.pop_back();
    crossing_ = !trail_.empty() && is_hop(reached, trail_.back());
  }
  const Vec way = (trail_.empty() ? errand_->place : centre_of(trail_.back())) - runner.place;
  heading_ = angle_of(way);
  if (!crossing_ || trail_.empty()) return;
  const Vec ahead = runner.place + direction(*heading_) * tiles(1, 2);
  hops_ = seen.map.grid.at(cell_of(ahead)) == Ground::water && dot(runner.velocity, way) >= 0;
}

void Footwork::break_free(const Perception& seen) {
  if (!heading_ || !within(seen.place(), anchor_, tiles(1))) {
    anchor_ = seen.place();
    anchored_at_ = seen.now;
  }
  if (seen.now < anchored_at_ + 2s) return;
  anchored_at_ = seen.now;
  bolts_until_ = seen.now + Ticks{24};
  heading_ = open_heading(seen.map.grid, seen.place(), wrap_angle(random_.below(Angle::turn)), 1);
  trail_.clear();
}

void Footwork::step(const Perception& seen, Input& input) {
  if (errand_ && seen.now >= bolts_until_) follow_trail(seen);
  break_free(seen);
  if (dodges_at_ && seen.now >= *dodges_at_) {
    dodges_at_.reset();
    hops_ = hops_ || random_.percent(skill_.dodging);
  }
  input.heading = heading_;
  if (hops_ && seen.avatar.runner.hop_wait == Ticks{0}) press(input.presses.hop);
  hops_ = false;
}

}  // namespace gridfire
