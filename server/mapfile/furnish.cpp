#include "server/mapfile/furnish.hpp"

#include <algorithm>
#include <optional>

#include "common/core/error.hpp"
#include "common/core/random.hpp"
#include "common/map/aim.hpp"
#include "common/rules/terrain.hpp"
#include "server/mapfile/aim_check.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/misplaced_markers.hpp"
#include "server/mapfile/reach.hpp"
#include "server/mapfile/regions.hpp"

namespace gridfire {
namespace {

/// A region this large is room enough for a match, however much open ground lies outside its walls.
constexpr int arena_cells = 150;
constexpr int smallest_floor_cells = 24;
constexpr int most_candidate_cells = 8192;
constexpr int most_problems_listed = 20;

int squared_gap(Cell a, Cell b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

/// Returns the grid with its bare cells walled up, if that leaves a floor to play on.
std::optional<Grid> drawn_floor(const Grid& grid, const std::vector<bool>& bare_cells) {
  if (std::ranges::adjacent_find(bare_cells, std::not_equal_to()) == bare_cells.end()) return std::nullopt;
  Grid floor = grid;
  for (int index = 0; index < std::ssize(bare_cells); ++index) {
    if (bare_cells[index]) floor.set({index % grid.width(), index / grid.width()}, Ground::wall);
  }
  const Regions regions(floor, 0);
  return regions.size(regions.largest()) >= smallest_floor_cells ? std::optional(std::move(floor)) : std::nullopt;
}

/// Returns the index of a cell in the region of play, which is the largest with a spawn unless that one is tiny.
int cell_in_play(const Map& map, const Regions& regions) {
  int chosen = Regions::none;
  for (const Marker& marker : map.markers) {
    if (marker.kind != MarkerKind::spawn) continue;
    const int region = regions.at(map.grid.index(marker.cell));
    if (regions.size(region) > regions.size(chosen)) chosen = region;
  }
  const int largest = regions.largest();
  if (largest == Regions::none) throw Error("the map has no walkable cell: leave some grass to stand on");
  return regions.size(chosen) >= std::min(arena_cells, (regions.size(largest) + 1) / 2) ? chosen : largest;
}

std::vector<bool> reachable_cells(const Map& map, const std::optional<Grid>& floor, const std::map<Cell, Cell>& twins) {
  const Regions regions(map.grid, hop_clears_cells, twins);
  const int in_play =
      regions.at(floor ? cell_in_play(map, Regions(*floor, hop_clears_cells, twins)) : cell_in_play(map, regions));
  std::vector<bool> reachable(map.grid.cells().size());
  for (std::size_t index = 0; index < reachable.size(); ++index) reachable[index] = regions.at(index) == in_play;
  return reachable;
}

/// Hands out cells of the largest region that needs no hop, each as far as possible from all that are taken.
class FreeCells {
 public:
  FreeCells(const Map& map, const Grid& floor, const std::vector<bool>& reachable) {
    const Regions regions(floor, 0);
    const int region = regions.largest([&](int first_cell) { return reachable[first_cell]; });
    if (region == Regions::none) throw Error("things leave no cell to stand on: leave some grass free");
    area_ = regions.size(region);
    // An even sample keeps the rest of the work the same on a map of any size.
    const int stride = area_ / most_candidate_cells + 1;
    Random dice;
    int to_skip = 0;
    for (int index = region; index < std::ssize(reachable); ++index) {
      if (regions.at(index) != region || to_skip-- > 0) continue;
      const Cell cell{index % floor.width(), index / floor.width()};
      const int to_edge = std::min({cell.x + 1, cell.y + 1, floor.width() - cell.x, floor.height() - cell.y});
      cells_.push_back({cell, 4 * to_edge * to_edge});
      to_skip = dice.below(2 * stride - 1);
    }
    const auto cramped = [&](const Candidate& candidate) {
      return std::ranges::any_of(std::array<Cell, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
                                 [&](Cell step) { return stops_feet(floor.at(candidate.cell + step)); });
    };
    const auto has_thing = [&](const Candidate& candidate) { return map.grid.thing(candidate.cell) != ThingId::none; };
    if (!std::ranges::all_of(cells_, has_thing)) std::erase_if(cells_, has_thing);
    const auto roomy = std::ssize(cells_) - std::ranges::count_if(cells_, cramped);
    if (roomy >= 24 && roomy * 4 >= std::ssize(cells_)) std::erase_if(cells_, cramped);
    for (const Marker& marker : map.markers) keep_away_from(marker.cell);
  }

  [[nodiscard]] int area() const { return area_; }

  /// A map too small to have a free cell left gives a taken one.
  Cell take() { return take_among(cells_.end()); }

  /// Takes a cell from the eighth of the region that is nearest to `centre`.
  Cell take_near(Cell centre) {
    std::ranges::sort(cells_, {}, [&](const Candidate& each) {
      return std::tuple(squared_gap(each.cell, centre), each.cell.y, each.cell.x);
    });
    return take_among(cells_.begin() + std::min(std::ssize(cells_), std::ssize(cells_) / 8 + 4));
  }

  [[nodiscard]] Cell farthest_from(Cell cell) const {
    return std::ranges::max(cells_, {},
                            [&](const Candidate& each) { return each.gap == 0 ? 0 : squared_gap(each.cell, cell); })
        .cell;
  }

  void keep_away_from(Cell cell) {
    for (Candidate& candidate : cells_) candidate.gap = std::min(candidate.gap, squared_gap(candidate.cell, cell));
  }

 private:
  struct Candidate {
    Cell cell;
    int gap = 0;  ///< Squared, to the nearest taken cell, or to its own mirror image in the map's edge.
  };

  Cell take_among(std::vector<Candidate>::iterator end) {
    const Cell cell = std::ranges::max_element(cells_.begin(), end, {}, &Candidate::gap)->cell;
    keep_away_from(cell);
    return cell;
  }

  std::vector<Candidate> cells_;
  int area_ = 0;
};

const Marker* find_flag(const Map& map, Team team) {
  const auto found = std::ranges::find_if(
      map.markers, [&](const Marker& marker) { return marker.kind == MarkerKind::flag && marker.team == team; });
  return found == map.markers.end() ? nullptr : &*found;
}

/// Each flag goes as far as it can from the other side's flag, or else from that side's spawn.
void place_flags(Map& map, FreeCells& free) {
  for (const auto& [team, rival] : {std::pair(Team::blue, Team::red), std::pair(Team::red, Team::blue)}) {
    if (find_flag(map, team) != nullptr) continue;
    Cell away = free.farthest_from({0, 0});
    if (const auto theirs = std::ranges::find(map.markers, rival, &Marker::team); theirs != map.markers.end()) {
      away = theirs->cell;
    }
    if (const Marker* flag = find_flag(map, rival)) away = flag->cell;
    map.markers.push_back({.kind = MarkerKind::flag, .cell = free.farthest_from(away), .team = team});
    free.keep_away_from(map.markers.back().cell);
  }
}

void place_spawns(Map& map, FreeCells& free) {
  const int count = std::clamp(free.area() / 100, std::min(4, free.area()), 1024);
  for (int i = 0; i < count; ++i) map.markers.push_back({.kind = MarkerKind::spawn, .cell = free.take()});
  for (const Team team : {Team::blue, Team::red}) {
    const Cell base = find_flag(map, team)->cell;
    for (int i = 0; i < std::clamp(count / 4, 1, 32); ++i) {
      map.markers.push_back({.kind = MarkerKind::spawn, .cell = free.take_near(base), .team = team});
    }
  }
}

void place_pickups(Map& map, FreeCells& free) {
  constexpr std::array names{"", "health", "", "ammo"};
  const int count = std::clamp(free.area() / 120, std::min(4, free.area() / 16 + 1), 1024);
  for (int i = 0; i < count; ++i) {
    map.markers.push_back({.kind = MarkerKind::pickup, .cell = free.take(), .name = names[i % names.size()]});
  }
}

/// In Tiled, a marker and a thing can share a cell.
void clear_under_markers(LoadedMap& loaded, const AuthorsLayout& layout, const Grid& terrain) {
  int cleared = 0;
  for (const Marker& marker : loaded.map.markers) {
    const std::string_view thing = thing_name_at(loaded.map, marker.cell);
    if (thing.empty() || marker.kind == MarkerKind::hint || !stops_feet(terrain.footing(marker.cell))) continue;
    if (++cleared <= most_problems_listed) {
      loaded.problems.push_back(fmt::format("the {} at {} is on a {}, so it is not used", thing,
                                            layout.name_of(marker.cell),
                                            marker_kind_names[static_cast<int>(marker.kind)]));
    }
    put_thing(loaded.map, marker.cell, {});
  }
}

/// Places the spawns, pickups and flags that the map lacks.
void place_missing(LoadedMap& loaded, Grid floor, const std::vector<bool>& reachable, const Grid& terrain) {
  Map& map = loaded.map;
  const bool has_spawns = count_markers(map, MarkerKind::spawn) > 0;
  const bool has_pickups = count_markers(map, MarkerKind::pickup) > 0;
  if (has_spawns && has_pickups && find_flag(map, Team::blue) && find_flag(map, Team::red)) return;

  map.grid.for_each_thing([&](Cell cell, ThingId) {
    if (stops_feet(terrain.footing(cell)) || terrain.twin_of(cell)) floor.set(cell, Ground::wall);
  });
  FreeCells free(map, floor, reachable);
  const auto place = [&](MarkerKind kind, auto placer) {
    const auto before = count_markers(map, kind);
    placer(map, free);
    if (const auto placed = count_markers(map, kind) - before; placed > 0) {
      loaded.notes.push_back(fmt::format("placed {} on the largest open region", count_of_markers(placed, kind)));
    }
  };
  place(MarkerKind::flag, place_flags);
  if (!has_spawns) place(MarkerKind::spawn, place_spawns);
  if (!has_pickups) place(MarkerKind::pickup, place_pickups);
  if (std::ssize(map.markers) > max_markers) throw Error("the map has more than {} markers", max_markers);
}

}  // namespace

std::string cell_coordinates(Cell cell) { return fmt::format("x {}, y {}", cell.x, cell.y); }

void furnish(LoadedMap& loaded, const AuthorsLayout& layout, std::span<const ThingKind> things) {
  const Map& map = loaded.map;
  const std::optional<Grid> drawn = drawn_floor(map.grid, layout.bare_cells);
  const Terrain terrain(map, things);

  // The spawns decide which region is in play, so they leave the walls first.
  move_within_areas(loaded, layout, [&](Cell cell) { return !stops_feet(terrain.grid().footing(cell)); });
  const std::vector<bool> reachable = reachable_cells(map, drawn, *terrain.grid().signposts().twins);
  move_within_areas(loaded, layout, [&](Cell cell) {
    return reachable[map.grid.index(cell)] && !stops_feet(terrain.grid().footing(cell));
  });
  remove_unreachable(loaded, layout, reachable);
  clear_under_markers(loaded, layout, terrain.grid());
  place_missing(loaded, drawn ? *drawn : map.grid, reachable, terrain.grid());
  const bool has_aims = check_aims(loaded, layout, things);
  if (!map.grid.has_things()) return;
  ReachOptions options{.name_of = layout.name_of};
  if (has_aims) options.signalled.emplace_back(aim_link);
  Reach reach = reach_of(map, things, options);
  std::ranges::move(reach.problems, std::back_inserter(loaded.problems));
}

}  // namespace gridfire
