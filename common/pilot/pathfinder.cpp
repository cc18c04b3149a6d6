#include "common/pilot/pathfinder.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/rules/body.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

// Efforts and sizes are in cells searched.
constexpr int survey_effort = 2'500;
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
  for (int i = 1; i <= parts; ++i) {
    if (!fits(grid, {player_radius}, from + part * i)) return false;
  }
  return true;
}

FlowField& Pathfinder::survey(const Grid& grid, Cell from) {
  nearby_.aim_at(grid, from, FlowField::Gait::hopping);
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
    found->field.aim_at(grid, goal, FlowField::Gait::hopping);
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
  const bool known = field.steps_from(from, static_cast<int>(effort)).has_value();
  effort_left_ -= static_cast<std::int64_t>(field.found().size() - before);
  if (!known) return false;

  for (std::optional cell = from; cell && path.size() < far_path_cells; cell = field.next_from(*cell)) {
    path.push_back(*cell);
  }
  std::ranges::reverse(path);
  return true;
}

void Pathfinder::find_path(const Grid& grid, Cell from, Cell goal, Tick now, CellPath& path) {
  path.clear();
  const bool far = steps_between(from, goal) > near_steps;
  if (far && find_far_path(grid, from, goal, now, path)) return;

  nearby_.aim_at(grid, from, FlowField::Gait::hopping);
  if (!nearby_.steps_from(goal, survey_effort)) {
    if (!far && find_far_path(grid, from, goal, now, path)) return;
    const auto reachable = survey(grid, from).found();
    if (reachable.empty()) return;
    goal = *std::ranges::min_element(reachable, {}, [&](Cell cell) { return steps_between(cell, goal); });
    if (goal == from) return;
  }
  for (std::optional cell = goal; cell; cell = nearby_.next_from(*cell)) path.push_back(*cell);
}

}  // namespace gridfire
