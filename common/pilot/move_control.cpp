#include "common/pilot/move_control.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/pilot/target_choice.hpp"
#include "common/pilot/thing_sense.hpp"
#include "common/pilot/weapon_sense.hpp"

namespace gridfire {
namespace {

constexpr int look_ahead_cells = 5;
constexpr Fixed personal_space = tiles(4);
constexpr Fixed elbow_room = tiles(7, 8);
/// From this near to its edge, a player runs round a shield faster than its bearer turns.
constexpr Fixed flanking_gap = tiles(2);
constexpr Ticks struggle_period{12};

bool is_hop(Cell from, Cell to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > 1; }

/// Returns the heading nearest to `wanted` that has room to run, if any. It tries turns towards `side` first.
std::optional<Angle> open_heading(const Grid& grid, Vec here, Angle wanted, int side) {
  for (const int turn : {0, 30, -30, 60, -60, 90, -90, 135, -135, 180}) {
    const Angle heading = wanted + degrees(side < 0 ? -turn : turn);
    if (clear_run(grid, here, here + direction(heading) * tiles(3, 2))) return heading;
  }
  return std::nullopt;
}

}  // namespace

void MoveControl::cut_corners(const Grid& grid, Vec here) {
  for (int cut = 0; cut < look_ahead_cells && path_.size() > 1; ++cut) {
    const Cell after = path_[path_.size() - 2];
    if (is_hop(path_.back(), after) || !within(here, centre_of(after), tiles(look_ahead_cells)) ||
        !clear_run(grid, here, centre_of(after))) {
      return;
    }
    path_.pop_back();
  }
}

/// Some builds hop too far to land on a narrow shore.
void MoveControl::walk_round_missed_hop(const Perception& seen, Pathfinder& paths) {
  const std::optional<Cell> shore = std::exchange(hopped_for_, std::nullopt);
  if (path_.empty() || path_.back() != shore || within(seen.place(), centre_of(*shore), tiles(1))) return;
  const std::size_t before = path_.size();
  if (!paths.add_walk(seen.grid(), cell_of(seen.place()), path_)) return;
  crossing_ = false;
  // No new path is sought until it has had time to get there.
  path_found_ = seen.now + Ticks{12} * static_cast<int>(path_.size() - before);
}

bool MoveControl::travel(const Perception& seen, const Goal& goal, Pathfinder& paths) {
  if (seen.avatar.runner.airborne() && goal_) return true;
  const Grid& grid = seen.grid();
  const Vec here = seen.place();
  const Cell goal_cell = cell_of(goal.place);
  const bool was_travelling = goal_.has_value();
  goal_ = goal;
  if (goal.done_at(here) || (within(here, goal.place, tiles(12)) && clear_run(grid, here, goal.place))) {
    path_.clear();
    return true;
  }

  if (was_travelling) walk_round_missed_hop(seen, paths);
  const bool goal_moved = !within(centre_of(goal_cell), centre_of(path_goal_), length(goal.place - here) / 4);
  if (!was_travelling || path_.size() < 2 || goal_moved || seen.now > path_found_ + 2s) {
    if (seen.avatar.runner.airborne()) {
      goal_.reset();
      return true;
    }
    paths.find_path(grid, cell_of(here), goal_cell, seen.now, path_, !goal.optional);
    path_goal_ = goal_cell;
    path_found_ = seen.now;
    crossing_ = false;
    if (goal.optional && std::ssize(path_) > length(goal.place - here).floor() * 2 + 4) path_.clear();
  }
  if (!crossing_) cut_corners(grid, here);
  return !path_.empty();
}

void MoveControl::duel(const Perception& seen, const AimTarget& target) {
  if (seen.avatar.runner.airborne() || seen.now < escapes_until_) return;
  goal_.reset();
  if (seen.now >= strafes_until_) {
    strafes_until_ = seen.now + Ticks{random_.between(25, 70)};
    const int side = random_.percent(50) ? 1 : -1;
    strafe_ = random_.percent(skill_.flat_footed) ? 0 : side;
  }
  const Vec here = seen.place();
  const Vec offset = target.place_at(seen.now) - here;
  const Vec towards = with_length(offset, tiles(1));
  const Fixed girth = radius_of(target.body.state, seen.rules);
  Fixed range = std::min(favourite_range(seen, seen.held_weapon()), skill_.attention * 3 / 4) + girth - player_radius;
  const bool flanks = target.body.state.kind == BodyKind::enemy && !passes_shields(seen.held_weapon()) &&
                      seen.rules.enemies[target.body.state.variant].shield != Angle{};
  if (flanks) {
    range = std::min(range, girth + flanking_gap);
    strafe_ = cross(direction(angle_of_facing(target.body.facing)), -towards) > 0 ? -1 : 1;
  }
  Vec steering = towards * std::clamp((length(offset) - range) / 3, -tiles(1), tiles(3, 2));
  steering += Vec{-towards.y, towards.x} * strafe_;

  for (const Body& body : seen.bodies) {
    if (body.id == seen.id || body.state.kind > BodyKind::enemy || !body.state.solid()) continue;
    const bool monster = body.state.kind == BodyKind::enemy;
    const Vec away = here - place_of(body.spot);
    Fixed room = monster ? personal_space + radius_of(body.state, seen.rules) : tiles(3, 2);
    if (body.id == target.body.id) room = std::min(room, range);
    if (within(away, {}, room)) steering += with_length(away, (room - length(away)) / 2);
  }
  hops_ = target.body.state.kind == BodyKind::player && random_.percent(skill_.dodging / 20);
  heading_.reset();
  if (!within(steering, {}, tiles(1, 2))) heading_ = open_heading(seen.grid(), here, angle_of(steering), strafe_);
}

std::optional<Angle> MoveControl::way_out(const Perception& seen, const Hazards& hazards) const {
  constexpr int ways = 12;
  const Vec here = seen.place();
  const auto danger = [&](Vec way) {
    return hazards.depth_at(here + way * tiles(3, 4)) + hazards.depth_at(here + way * tiles(3, 2));
  };
  Fixed least = danger(heading_ ? direction(*heading_) : Vec{});
  std::optional<Angle> best;
  // It tries the smallest turns first.
  for (int i = 0; i < ways && least > Fixed{}; ++i) {
    const Angle heading = heading_.value_or(Angle{}) + degrees(360 / ways * (i % 2 == 0 ? i / 2 : -(i + 1) / 2));
    const Fixed depth = danger(direction(heading));
    if (depth >= least || !clear_run(seen.grid(), here, here + direction(heading) * tiles(5, 4))) continue;
    least = depth;
    best = heading;
  }
  return best;
}

std::optional<Angle> MoveControl::way_apart(const Perception& seen) const {
  const Vec here = seen.place();
  for (const Body& body : seen.bodies) {
    const Vec away = here - place_of(body.spot);
    if (!within(away, {}, elbow_room) || !seen.is_friend(body) || body.state.is(downed)) continue;
    // Of two on the same spot or the same course, each takes the side that its id gives it.
    const int side = body.id < seen.id ? 1 : -1;
    Angle heading = within(away, {}, tiles(1, 8)) ? degrees(90 * side) : angle_of(away);
    if (heading_) {
      const std::int64_t offset = cross(direction(*heading_), away) / Fixed::one;
      heading = *heading_ + degrees(40 * (std::abs(offset) < tiles(1, 8).raw ? side : offset > 0 ? 1 : -1));
    }
    if (clear_run(seen.grid(), here, here + direction(heading) * tiles(5, 4))) return heading;
  }
  return std::nullopt;
}

bool MoveControl::avoid(const Perception& seen, const Hazards& hazards) {
  swerve_.reset();
  if (goal_ && crossing_) return false;
  if (goal_) follow_path(seen);
  swerve_ = way_out(seen, hazards);
  if (!swerve_) swerve_ = way_apart(seen);
  if (const std::optional<Cell> safe = safe_cell_near(seen)) swerve_ = angle_of(centre_of(*safe) - seen.place());
  // It hops a bullet that it has no time or no room to step away from.
  const std::optional<Ticks> hit = hazards.next_hit();
  if (hit && *hit < hop_flight / 2 + (swerve_ ? Ticks{0} : skill_.scan)) {
    dodges_at_ = seen.now + std::max(*hit - hop_flight / 2, Ticks{0});
  }
  return hazards.depth_at(seen.place()) > Fixed{};
}

void MoveControl::follow_path(const Perception& seen) {
  const Runner& runner = seen.avatar.runner;
  const bool at_next = !path_.empty() && within(runner.place, centre_of(path_.back()), tiles(1, 3));
  // A hop is longer than a narrow stream, so it brakes over the far shore.
  if (runner.airborne() ? crossing_ && at_next : goal_->done_at(runner.place)) {
    heading_.reset();
    return;
  }
  if (at_next) {
    const Cell reached = path_.back();
    path_.pop_back();
    crossing_ = !path_.empty() && is_hop(reached, path_.back());
  }
  const Vec way = (path_.empty() ? goal_->place : centre_of(path_.back())) - runner.place;
  // On a slippery floor it steers against its own momentum.
  const bool slips = !runner.airborne() && traction_at(runner.place, 0, seen.grid(), seen.rules).grip < 50;
  heading_ = angle_of(slips ? with_length(way, run_speed * 3 / 2) - runner.velocity : way);
  if (!crossing_ || path_.empty()) return;
  const Vec ahead = runner.place + direction(*heading_) * tiles(1, 2);
  hops_ = seen.grid().footing(cell_of(ahead)) == Ground::water && dot(runner.velocity, way) >= 0;
  // A shore holds back a runner whose hop is not ready, but lava does not.
  if (hops_ && runner.hop_wait > Ticks{0} && !runner.airborne() && seen.grid().at(cell_of(ahead)) == Ground::grass)
    heading_.reset();
}

/// It backs away from a thing that will explode, as far as it has room to.
std::optional<Cell> MoveControl::stop_for_obstacle(const Perception& seen) {
  const std::optional<Cell> obstacle = seen.avatar.runner.airborne() ? std::nullopt : obstacle_on(seen, path_);
  if (!obstacle) return std::nullopt;
  const Vec away = seen.place() - centre_of(*obstacle);
  const Fixed blast = blast_reach_of(seen, *obstacle);
  // From further off, a corner may take every shot.
  if (blast == Fixed{} && !within(away, {}, tiles(2))) return obstacle;
  heading_.reset();
  if (!within(away, {}, blast) || !clear_run(seen.grid(), seen.place(), seen.place() + with_length(away, tiles(1, 2))))
    return obstacle;
  heading_ = angle_of(away);
  return std::nullopt;
}

void MoveControl::break_free(const Perception& seen) {
  if (!heading_ || !within(seen.place(), anchor_, tiles(1))) {
    anchor_ = seen.place();
    anchored_at_ = seen.now;
  }
  if (seen.now < anchored_at_ + 2s) return;
  anchored_at_ = seen.now;
  escapes_until_ = seen.now + Ticks{24};
  heading_ = open_heading(seen.grid(), seen.place(), wrap_angle(random_.below(Angle::turn)), 1);
  path_.clear();
}

std::optional<Cell> MoveControl::step(const Perception& seen, Input& input) {
  std::optional<Cell> obstacle;
  if (goal_ && seen.now >= escapes_until_) {
    follow_path(seen);
    obstacle = stop_for_obstacle(seen);
  }
  if (crossing_ && seen.avatar.runner.airborne() && !path_.empty()) hopped_for_ = path_.back();
  break_free(seen);
  if (dodges_at_ && seen.now >= *dodges_at_) {
    dodges_at_.reset();
    hops_ = true;
  }
  input.heading = swerve_ && !(goal_ && crossing_) ? swerve_ : heading_;
  const bool struggles = seen.avatar.grip > 0 && seen.now.time_since_epoch() % struggle_period == Ticks{0};
  if (struggles || (hops_ && seen.avatar.runner.hop_wait == Ticks{0})) press(input.presses.hop);
  hops_ = false;
  return obstacle;
}

}  // namespace gridfire
