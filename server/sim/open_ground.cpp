#include "server/sim/open_ground.hpp"

#include <algorithm>

namespace gridfire {
namespace {

std::vector<Cell> spawn_cells_of(const Map& map) {
  std::vector<Cell> cells;
  for (const Marker& marker : map.markers) {
    if (marker.kind == MarkerKind::spawn) cells.push_back(marker.cell);
  }
  return cells;
}

}  // namespace

OpenGround::OpenGround(const Map& map) : OpenGround(map.grid, spawn_cells_of(map)) {}

OpenGround::OpenGround(const Grid& grid, std::vector<Cell> starts) : starts_(std::move(starts)) {
  std::vector<Ground> unseen(grid.cells().begin(), grid.cells().end());
  const auto take_run = [&](Cell cell) {
    Ground* row = &unseen[grid.index({0, cell.y})];
    int left = cell.x;
    while (left > 0 && row[left - 1] == Ground::grass) --left;
    int end = left;
    while (end < grid.width() && row[end] == Ground::grass) row[end++] = Ground::wall;
    runs_.push_back({{left, cell.y}, size_});
    size_ += end - left;
  };
  const auto take_runs = [&](Cell first, int length) {
    if (!grid.contains(first)) return;
    const Ground* row = &unseen[grid.index(first)];
    for (int x = 0; x < length; ++x) {
      if (row[x] == Ground::grass) take_run({first.x + x, first.y});
    }
  };

  for (const Cell start : starts_) take_runs(start, 1);
  for (std::size_t i = 0; i < runs_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows meanwhile.
    const Run run = runs_[i];
    const int length = (i + 1 < runs_.size() ? runs_[i + 1].cells_before : size_) - run.cells_before;
    take_runs(run.first + Cell{0, -1}, length);
    take_runs(run.first + Cell{0, 1}, length);
  }
}

Cell OpenGround::any_cell(Random& random) const {
  const int number = random.below(size_);
  const Run& run = *(std::ranges::upper_bound(runs_, number, {}, &Run::cells_before) - 1);
  return run.first + Cell{number - run.cells_before, 0};
}

}  // namespace gridfire
