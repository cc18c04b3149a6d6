#include "server/mapfile/misplaced_markers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "server/mapfile/codes.hpp"
#include "server/mapfile/regions.hpp"

namespace gridfire {
namespace {

constexpr int most_markers_listed = 50;
/// A target this many cells away is on screen, and in range of every built-in weapon.
constexpr int shooting_cells = 9;

std::string describe(const Marker& marker, const AuthorsLayout& layout) {
  return fmt::format("the {} at {}", marker_kind_names[static_cast<int>(marker.kind)], layout.name_of(marker.cell));
}

/// Whether a player can stand near a cell, in its row or column, with no wall between.
bool can_be_shot(const Grid& grid, const std::vector<bool>& reachable, Cell target) {
  for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
    Cell cell = target + step;
    for (int distance = 1; distance <= shooting_cells && !stops_bullets(grid.at(cell)); ++distance) {
      if (reachable[grid.index(cell)]) return true;
      cell = cell + step;
    }
  }
  return false;
}

/// Returns the indices of the unreachable cells with an enemy on them, on islands that are within shot all over.
std::set<std::size_t> enemies_within_shot(const Map& map, const std::vector<bool>& reachable) {
  const Grid& grid = map.grid;
  std::set<std::size_t> cells;
  for (const Marker& marker : map.markers) {
    const std::size_t index = grid.index(marker.cell);
    if (marker.kind == MarkerKind::enemy && !reachable[index] && !stops_feet(grid.at(marker.cell))) cells.insert(index);
  }
  if (cells.empty()) return cells;

  const Regions regions(grid, 0);
  std::set<int> islands;
  for (const std::size_t index : cells) islands.insert(regions.at(index));
  for (Cell cell; cell.y < grid.height() && !islands.empty(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      const int region = regions.at(grid.index(cell));
      if (islands.contains(region) && !can_be_shot(grid, reachable, cell)) islands.erase(region);
    }
  }
  std::erase_if(cells, [&](std::size_t index) { return !islands.contains(regions.at(index)); });
  return cells;
}

}  // namespace

void move_within_areas(LoadedMap& loaded, const AuthorsLayout& layout, const std::function<bool(Cell)>& fits) {
  int moved = 0;
  for (const auto& [index, search] : layout.areas) {
    Marker& marker = loaded.map.markers[index];
    const std::optional<Cell> cell = fits(marker.cell) ? std::nullopt : search(fits);
    if (!cell) continue;
    if (++moved <= most_markers_listed) {
      loaded.notes.push_back(fmt::format("{} is blocked there, so it stands at {}, which is also in its area",
                                         describe(marker, layout), layout.name_of(*cell)));
    }
    marker.cell = *cell;
  }
}

void remove_unreachable(LoadedMap& loaded, const AuthorsLayout& layout, const std::vector<bool>& reachable) {
  const Grid& grid = loaded.map.grid;
  const std::set<std::size_t> within_shot = enemies_within_shot(loaded.map, reachable);
  int found = 0;
  std::erase_if(loaded.map.markers, [&](const Marker& marker) {
    if (reachable[grid.index(marker.cell)] || marker.kind == MarkerKind::hint) return false;
    const bool stays = marker.kind == MarkerKind::enemy && within_shot.contains(grid.index(marker.cell));
    const Ground ground = grid.at(marker.cell);
    const std::string_view fault = ground == Ground::wall    ? "is inside a wall"
                                   : ground == Ground::water ? "is in water"
                                                             : "is walled in or out of reach, even with a hop";
    if (++found <= most_markers_listed || marker.kind == MarkerKind::exit || marker.kind == MarkerKind::flag) {
      loaded.problems.push_back(stays ? describe(marker, layout) +
                                            " is out of reach, even with a hop, so it can only be shot across the water"
                                      : fmt::format("{} {}, so it is not used", describe(marker, layout), fault));
    }
    return !stays;
  });
  if (found > most_markers_listed) loaded.problems.push_back(fmt::format("in all, {} markers are out of reach", found));
}

}  // namespace gridfire
