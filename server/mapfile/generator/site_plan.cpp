#include "server/mapfile/generator/site_plan.hpp"

#include <climits>
#include <cstdlib>
#include <tuple>

namespace gridfire {
namespace {

/// A way keeps this far from the ends of the border that it crosses, so that it meets both rooms' cores.
constexpr int way_margin = 3;

/// Cuts a length into `count` parts, each cut being up to a `sway`th of a part from the even one.
std::vector<int> uneven_cuts(int first, int end, int count, int sway, Random& dice) {
  const int most = (end - first) / count / sway;
  std::vector<int> cuts{first};
  for (int i = 1; i < count; ++i) cuts.push_back(first + (end - first) * i / count + dice.between(-most, most));
  cuts.push_back(end);
  return cuts;
}

/// How many cells a corner takes from the row that is `from_edge` rows inside its shape.
int corner_bite(int from_edge, int corner, CornerCut cut) {
  const int rise = corner - from_edge;
  if (rise <= 0) return 0;
  if (cut != CornerCut::round) return cut == CornerCut::bevel ? rise : corner;
  int run = corner;
  while (run * run + rise * rise > corner * corner + corner) --run;
  return corner - run;
}

/// Two neighbouring plots, seen with x and y swapped if need be, so that the second is to the right of the first.
struct PlotPair {
  PlotPair(const Plot& one, const Plot& other) : swapped(one.first.y != other.first.y) {
    left = seen(one);
    right = seen(other);
    if (left.first.x > right.first.x) std::swap(left, right);
    top = std::max(left.first.y, right.first.y) + way_margin;
    length = std::min(left.end.y, right.end.y) - way_margin - top;
  }

  /// This turns a plot either way between the map and the pair's view of it.
  [[nodiscard]] Plot seen(const Plot& plot) const {
    return swapped ? Plot{{plot.first.y, plot.first.x}, {plot.end.y, plot.end.x}} : plot;
  }

  bool swapped;
  Plot left;
  Plot right;
  int top = 0;  ///< The stretch of the border that a way may cross.
  int length = 0;
};

}  // namespace

PlotLattice::PlotLattice(const Plot& area, Cell usual, Random& dice)
    : size{std::max(1, (area.size().x + usual.x / 3) / usual.x), std::max(1, (area.size().y + usual.y / 3) / usual.y)} {
  const std::vector<int> rows = uneven_cuts(area.first.y, area.end.y, size.y, 10, dice);
  for (int y = 0; y < size.y; ++y) {
    const std::vector<int> columns = uneven_cuts(area.first.x, area.end.x, size.x, 6, dice);
    for (int x = 0; x < size.x; ++x) plots.push_back({{columns[x], rows[y]}, {columns[x + 1], rows[y + 1]}});
  }
}

std::vector<int> PlotLattice::neighbours_of(int plot) const {
  const Cell place = place_of(plot);
  std::vector<int> found;
  if (place.x > 0) found.push_back(plot - 1);
  if (place.y > 0) found.push_back(plot - size.x);
  if (place.x + 1 < size.x) found.push_back(plot + 1);
  if (place.y + 1 < size.y) found.push_back(plot + size.x);
  return found;
}

SitePlan::SitePlan(Cell size, char fill, const PrefabKit& kit, Random& dice)
    : size_(size), symbols_(static_cast<std::size_t>(size.x) * size.y, fill), kit_(kit), dice_(dice) {}

void SitePlan::fill(const Plot& plot, char symbol, int corner, CornerCut cut) {
  // A map keeps its rim, unless it is nothing else.
  const Plot shown = plot.within(bounds().inset(bounds().shorter_side() > 2 ? 1 : 0));
  for (int y = shown.first.y; y < shown.end.y; ++y) {
    const int bite = corner_bite(std::min(y - plot.first.y, plot.end.y - 1 - y), corner, cut);
    const int first = std::max(shown.first.x, plot.first.x + bite);
    const int end = std::min(shown.end.x, plot.end.x - bite);
    if (first < end) std::fill_n(&symbols_[index_of({first, y})], end - first, symbol);
  }
}

void SitePlan::dig_room(const Plot& core, int reach, CornerCut cut) {
  const int side = core.shorter_side();
  const int corner = dice_.between(side / 8, cut == CornerCut::round ? (side - 1) / 2 : side / 4);
  fill(core, floor, corner, cut);
  // A bay straddles a straight part of the core's edge. A built room has its bays in facing pairs.
  const bool built = cut != CornerCut::round;
  for (int bays = built ? 2 : (core.size().x + core.size().y) / 5; bays > 0; --bays) {
    const Cell spot = any_cell(core.inset(corner));
    const int depth = std::min(reach + dice_.between(2, 4), side / 2);
    const Cell size{2 * depth + 1, 2 * depth + 1};
    const int sunk = depth - dice_.between(built ? reach : 1, reach);
    const int bend = cut == CornerCut::round ? depth : cut == CornerCut::bevel ? 2 : 0;
    const Cell centre = bays % 2 == 0 ? Cell{spot.x, core.first.y + sunk} : Cell{core.first.x + sunk, spot.y};
    const Cell opposite = bays % 2 == 0 ? Cell{spot.x, core.end.y - 1 - sunk} : Cell{core.end.x - 1 - sunk, spot.y};
    const bool near_side = dice_.percent(50);
    if (built || near_side) fill(Plot::around(centre, size).within(core.inset(-reach)), floor, bend, cut);
    if (built || !near_side) fill(Plot::around(opposite, size).within(core.inset(-reach)), floor, bend, cut);
  }
}

void SitePlan::flood(const Plot& plot, bool surely) {
  if (const char moat = surely ? kit_.moats.front() : any_of(kit_.moats); moat != floor) {
    fill(plot, moat, plot.shorter_side() / (kit_.corners == CornerCut::round ? 3 : 6), kit_.corners);
  }
}

Plot SitePlan::dig_way(const Plot& one, const Plot& other, int width) {
  const PlotPair pair(one, other);
  width = std::min(width, pair.length);
  const int top = pair.top + dice_.between(0, pair.length - width);
  fill(pair.seen({{pair.left.centre().x, top}, {pair.right.centre().x + 1, top + width}}), floor);
  return pair.seen({{pair.right.first.x, top}, {pair.right.first.x + 1, top + width}});
}

void SitePlan::dig_open_way(const Plot& one, const Plot& other) {
  if (dice_.percent(kit_.halls)) {
    dig_way(one, other, dice_.between(8, 12));
    return;
  }
  const Plot doorway = dig_way(one, other, dice_.between(3, 5));
  const Cell along = doorway.size().x == 1 ? Cell{0, 1} : Cell{1, 0};
  const bool framed = at(doorway.first - along) == '#' && at(doorway.end - Cell{1, 1} + along) == '#';
  // A door would look foolish on a bridge.
  if (const char symbol = any_of(kit_.doorways); framed || symbol != 'D') fill(doorway, symbol);
}

void SitePlan::crack_wall(const Plot& one, const Plot& other) {
  constexpr int thickest_half = 3;
  const PlotPair pair(one, other);
  const int top = pair.top + dice_.below(pair.length - 2);
  const auto symbol_at = [&](int x, int y) { return at(pair.seen({{x, y}, {x, y}}).first); };
  const int border = pair.right.first.x;
  for (int y = top - 2; y < top + 5; ++y) {
    if (symbol_at(border, y) != '#' || symbol_at(border - 1, y) != '#') return;
  }
  for (int y = top; y < top + 3; ++y) {
    if (symbol_at(border - 1 - thickest_half, y) != floor || symbol_at(border + thickest_half, y) != floor) return;
  }
  fill(pair.seen({{border - thickest_half, top}, {border + thickest_half, top + 3}}), kept_clear);
  fill(pair.seen({{border, top}, {border + 1, top + 3}}), '%');
}

void SitePlan::feature(const Plot& plot, PrefabRole role) {
  const Plot room = plot.inset(3);
  const std::vector<Prefab>& prefabs = kit_.of(role);
  const int count = static_cast<int>(prefabs.size());
  std::vector<int>& uses = uses_[static_cast<int>(role)];
  uses.resize(count / prefab_orientations);
  int chosen = -1;
  int least = INT_MAX;
  for (int i = 0; i < count; ++i) {
    if (prefabs[i].size.x > room.size().x || prefabs[i].size.y > room.size().y) continue;
    const int rank = uses[i / prefab_orientations] * 256 + dice_.below(256);
    if (rank < least) std::tie(chosen, least) = std::pair(i, rank);
  }
  if (chosen < 0) return;
  ++uses[chosen / prefab_orientations];
  const Prefab& prefab = prefabs[chosen];
  // It covers the middle of the room, so the ground around it joins the floor that is there.
  const Cell slack = room.size() - prefab.size;
  const Plot corners{room.first, room.first + slack + Cell{1, 1}};
  const Cell corner = any_cell(corners.within({room.centre() - prefab.size, room.centre() + Cell{1, 1}}));
  const Plot box{corner, corner + prefab.size};
  fill(box.inset(-2), floor, 1, CornerCut::bevel);
  stamp(prefab, corner);
  replace(box, floor, kept_clear);
}

void SitePlan::scatter(const Plot& plot, PrefabRole role, int count, int margin) {
  constexpr int tries_for_each = 12;
  const std::vector<Prefab>& prefabs = kit_.of(role);
  int placed = 0;
  for (int tries = count * tries_for_each; tries > 0 && placed < count; --tries) {
    const Prefab& prefab = prefabs[dice_.below(static_cast<int>(prefabs.size()))];
    const Plot box = Plot::around(any_cell(plot), prefab.size);
    if (box.within(plot).area() != box.area() || !is_clear(box, margin)) continue;
    stamp(prefab, box.first);
    ++placed;
  }
}

void SitePlan::decorate(const Plot& plot, int cells_to_cover) {
  scatter(plot, PrefabRole::cover, plot.area() / cells_to_cover + 1);
  fill_nooks(plot.within(bounds().inset(1)));
  lay_patch(plot);
}

void SitePlan::replace(const Plot& plot, char from, char to) {
  for (int y = plot.first.y; y < plot.end.y; ++y) {
    char* const row = &symbols_[index_of({plot.first.x, y})];
    std::replace(row, row + plot.size().x, from, to);
  }
}

bool SitePlan::is_clear(const Plot& box, int margin) const {
  const Plot ring = box.inset(-margin);
  if (ring.within(bounds()).area() != ring.area()) return false;
  for (int y = ring.first.y; y < ring.end.y; ++y) {
    for (int x = ring.first.x; x < ring.end.x; ++x) {
      const char symbol = at({x, y});
      if (symbol == floor) continue;
      if (symbol != kept_clear || (x >= box.first.x && x < box.end.x && y >= box.first.y && y < box.end.y))
        return false;
    }
  }
  return true;
}

Cell SitePlan::any_cell(const Plot& plot) {
  const int x = dice_.below(plot.size().x);
  return plot.first + Cell{x, dice_.below(plot.size().y)};
}

void SitePlan::stamp(const Prefab& prefab, Cell corner) {
  for (int y = 0; y < prefab.size.y; ++y) {
    std::copy_n(prefab.symbols.begin() + std::ptrdiff_t{y} * prefab.size.x, prefab.size.x,
                &symbols_[index_of(corner + Cell{0, y})]);
  }
}

void SitePlan::lay_patch(const Plot& plot) {
  const char symbol = any_of(kit_.patches);
  if (symbol == floor) return;
  const int radius = dice_.between(1, 2);
  Cell centre = any_cell(plot);
  for (int blots = dice_.between(4, 7); blots > 0; --blots) {
    for (int y = -radius; y <= radius; ++y) {
      const int half = radius - corner_bite(radius - std::abs(y), radius, CornerCut::round);
      const Plot row = Plot{centre + Cell{-half, y}, centre + Cell{half + 1, y + 1}}.within(plot);
      if (row.shorter_side() > 0) replace(row, floor, symbol);
    }
    centre = any_cell(Plot::around(centre, {2 * radius + 1, 2 * radius + 1}));
  }
}

void SitePlan::fill_nooks(const Plot& plot) {
  for (int y = plot.first.y; y < plot.end.y; ++y) {
    for (int x = plot.first.x; x < plot.end.x; ++x) {
      const Cell cell{x, y};
      if (at(cell) != floor) continue;
      const int away_x = (at({x - 1, y}) == '#' ? 1 : 0) - (at({x + 1, y}) == '#' ? 1 : 0);
      if (away_x == 0) continue;
      const int away_y = (at({x, y - 1}) == '#' ? 1 : 0) - (at({x, y + 1}) == '#' ? 1 : 0);
      // The corner's two open sides stay joined through the floor in front of it.
      if (away_y == 0 || !is_clear(Plot::around(cell + Cell{away_x, away_y}, {3, 3}), 0)) continue;
      symbols_[index_of(cell)] = any_of(kit_.nooks);
    }
  }
}

}  // namespace gridfire
