#include "common/pilot/pathfinder.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/rules/body.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

// Efforts and sizes are in cells searched.
constexpr int survey_effort = 2'500;
constexpr int forcing_effort = 30'000;
constexpr std::int64_t effort_per_tick = 15'000;
constexpr std::int64_t most_effort_saved = 100'000;
constexpr std::size_t largest_shared_field = 4'000'000;
constexpr std::size_t most_shared_cells = 8'000'000;
constexpr std::size_t most_shared_fields = 48;

constexpr int near_steps = 32;
constexpr std::size_t far_path_cells = 24;

int steps_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

}  // namespace

bool clear_run(const Grid& grid, Vec from, Vec to) {
  const Vec way = to - from;
  const int parts = std::max(abs(way.x), abs(way.y)).raw / player_radius.raw + 1;
  const Vec part = way / parts;
  // Whoever already stands on such a thing must be free to run off it.
  const ThingId underfoot = grid.thing(cell_of(from));
  for (int i = 1; i <= parts; ++i) {
    const Vec place = from + part * i;
    if (!fits(grid, {player_radius}, place)) return false;
    const ThingId thing = grid.thing(cell_of(place));
    if (thing != underfoot && (grid.signposts().harmful.has(thing) || grid.signposts().teleporting.has(thing)))
      return false;
  }
  return true;
}

FlowField& Pathfinder::survey(const Grid& grid, Cell from) {
  nearby_.aim_at(grid, from, FlowField::Gait::teleporting);
  nearby_.search(survey_effort);
  return nearby_;
}

FlowField& Pathfinder::shared_field(const Grid& grid, Cell from, Cell goal) {
  // From far away, a path to a moving goal's recent position is good enough.
  const int tolerance = std::min(steps_between(from, goal) / 4, near_steps);
  auto found = std::ranges::min_element(shared_, {}, [&](const auto& one) { return steps_between(one.goal, goal); });
  if (found == shared_.end() || steps_between(found->goal, goal) > tolerance ||
      !clear_run(grid, centre_of(found->goal), centre_of(goal))) {
    found = shared_.insert(shared_.begin(), {goal, {}});
    found->field.aim_at(grid, goal, FlowField::Gait::teleporting);
  }
  shared_.splice(shared_.begin(), shared_, found);

  std::size_t cells = 0;
  std::size_t fields = 0;
  shared_.remove_if([&](const SharedField& one) {
    cells += one.field.found().size();
    return ++fields > most_shared_fields || cells > most_shared_cells;
  });
  return shared_.front().field;
}

bool Pathfinder::find_far_path(const Grid& grid, Cell from, Cell goal, Tick now, CellPath& path) {
  if (now > effort_granted_) {
    const Ticks waited = std::min<Ticks>(now - effort_granted_, 1s);
    effort_left_ = std::min(effort_left_ + waited.count() * effort_per_tick, most_effort_saved);
    effort_granted_ = now;
  }
  FlowField& field = shared_field(grid, from, goal);
  const std::size_t before = field.found().size();
  const std::int64_t effort = before < largest_shared_field ? std::max<std::int64_t>(effort_left_, 0) : 0;
  // In a field, a teleporter stands for stepping onto it, so its twin stands for having come out on it.
  const Cell start = grid.twin_of(from).value_or(from);
  const bool known = field.steps_from(start, static_cast<int>(effort)).has_value();
  effort_left_ -= static_cast<std::int64_t>(field.found().size() - before);
  if (!known) return false;

  path.push_back(from);
  for (auto cell = field.next_from(start); cell && path.size() < far_path_cells; cell = field.next_from(*cell)) {
    path.push_back(*cell);
    if (grid.twin_of(*cell)) break;
  }
  std::ranges::reverse(path);
  return true;
}

/// `nearby_` spreads from the pilot, so it names the teleporter that the pilot comes out on. The path ends on its twin.
void Pathfinder::trace_back(const Grid& grid, Cell goal, CellPath& path) {
  for (std::optional cell = goal; cell;) {
    const std::optional<Cell> before = nearby_.next_from(*cell);
    const std::optional<Cell> twin = before ? grid.twin_of(*cell) : std::nullopt;
    if (twin) path.clear();
    path.push_back(twin.value_or(*cell));
    cell = before;
  }
}

bool Pathfinder::force_way(const Grid& grid, Cell from, Cell goal, CellPath& path) {
  nearby_.aim_at(grid, from, FlowField::Gait::forcing);
  if (!nearby_.steps_from(goal, forcing_effort)) {
    if (stops_feet(grid.footing(goal))) return false;
    const std::span<const Cell> cells = nearby_.found();
    const auto key =
        std::ranges::find_if(cells, [&](Cell cell) { return grid.signposts().signalling.has(grid.thing(cell)); });
    if (key == cells.end()) return false;
    goal = *key;
  }
  trace_back(grid, goal, path);
  return true;
}

bool Pathfinder::add_walk(const Grid& grid, Cell from, CellPath& path) {
  nearby_.aim_at(grid, from);
  if (!nearby_.steps_from(path.back(), survey_effort)) return false;
  while (const std::optional<Cell> before = nearby_.next_from(path.back())) path.push_back(*before);
  return true;
}

void Pathfinder::follow(Cell edited) {
  shared_.remove_if([&](SharedField& one) { return !one.field.follow(edited); });
}

void Pathfinder::find_path(const Grid& grid, Cell from, Cell goal, Tick now, CellPath& path, bool insists) {
  path.clear();
  if (grid.signposts().yielding.has(grid.thing(goal)) && force_way(grid, from, goal, path)) return;
  const bool far = steps_between(from, goal) > near_steps;
  if (far && find_far_path(grid, from, goal, now, path)) return;

  nearby_.aim_at(grid, from, FlowField::Gait::teleporting);
  if (!nearby_.steps_from(goal, survey_effort)) {
    if (!far && find_far_path(grid, from, goal, now, path)) return;
    const bool shut_out = nearby_.exhausted() || shared_.front().field.exhausted();
    if (insists && shut_out && grid.has_things() && force_way(grid, from, goal, path)) return;
    const auto reachable = survey(grid, from).found();
    if (reachable.empty()) return;
    goal = *std::ranges::min_element(reachable, {}, [&](Cell cell) { return steps_between(cell, goal); });
    if (goal == from) return;
  }
  trace_back(grid, goal, path);
}

}  // namespace gridfire
