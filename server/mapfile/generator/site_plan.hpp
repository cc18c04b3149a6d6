#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/core/random.hpp"
#include "server/mapfile/generator/kit.hpp"

namespace gridfire {

/// A rectangle of cells. `end` is just past its bottom right cell.
struct Plot {
  Cell first;
  Cell end;

  static constexpr Plot around(Cell centre, Cell size) {
    const Cell first = centre - Cell{size.x / 2, size.y / 2};
    return {first, first + size};
  }
  [[nodiscard]] constexpr Cell size() const { return end - first; }
  [[nodiscard]] constexpr int area() const { return size().x * size().y; }
  [[nodiscard]] constexpr int shorter_side() const { return std::min(size().x, size().y); }
  [[nodiscard]] constexpr Cell centre() const { return {(first.x + end.x) / 2, (first.y + end.y) / 2}; }
  [[nodiscard]] constexpr Plot inset(int by) const { return {first + Cell{by, by}, end - Cell{by, by}}; }
  [[nodiscard]] constexpr Plot within(const Plot& other) const {
    return {{std::max(first.x, other.first.x), std::max(first.y, other.first.y)},
            {std::min(end.x, other.end.x), std::min(end.y, other.end.y)}};
  }
};

/// Plots that tile an area in rows, like bricks. Each shares at least two thirds of a side with its four neighbours.
struct PlotLattice {
  /// The plots are about as large as `usual`, and there is at least one.
  PlotLattice(const Plot& area, Cell usual, Random& dice);

  [[nodiscard]] int count() const { return static_cast<int>(plots.size()); }
  [[nodiscard]] Cell place_of(int plot) const { return {plot % size.x, plot / size.x}; }
  [[nodiscard]] std::vector<int> neighbours_of(int plot) const;

  Cell size;  ///< In plots.
  std::vector<Plot> plots;
};

/// A map in the making, as one of its kit's symbols for each cell.
///
/// Nothing here can cut a floor in two, so no map is ever searched or thrown away. First rooms and ways are dug, which
/// only adds floor. After that, whatever stops feet is put only where the floor goes all round it.
class SitePlan {
 public:
  static constexpr char floor = '.';
  /// This is floor on which nothing more is put.
  static constexpr char kept_clear = ',';

  SitePlan(Cell size, char fill, const PrefabKit& kit, Random& dice);

  [[nodiscard]] Plot bounds() const { return {{}, size_}; }
  [[nodiscard]] char at(Cell cell) const { return symbols_[index_of(cell)]; }
  void fill(const Plot& plot, char symbol, int corner = 0, CornerCut cut = CornerCut::round);

  /// Digs all of `core` but its corners, and bays that reach up to `reach` cells beyond it.
  void dig_room(const Plot& core, int reach, CornerCut cut);
  /// Fills a plot with the kit's first moat if `surely`, or else with any or none. A room is then dug out of it.
  void flood(const Plot& plot, bool surely = false);
  /// Joins the rooms of neighbouring plots, and returns the cells of the way that lie along their border.
  Plot dig_way(const Plot& one, const Plot& other, int width);
  /// Digs a way in the kit's manner, which may be a hall, or have a door or bad ground in it.
  void dig_open_way(const Plot& one, const Plot& other);
  /// Where two rooms have only a wall between them, makes a stretch of it a cracked one.
  void crack_wall(const Plot& one, const Plot& other);

  /// Stamps a prefab in a room in which nothing stands yet. Of those that fit, it is one of the least used.
  void feature(const Plot& plot, PrefabRole role);
  /// Stamps up to `count` prefabs, where each has `margin` cells of floor all round it.
  void scatter(const Plot& plot, PrefabRole role, int count, int margin = 2);
  /// Adds cover, patches of other ground, and things in corners.
  void decorate(const Plot& plot, int cells_to_cover);

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.y) * size_.x + cell.x; }
  [[nodiscard]] bool is_clear(const Plot& box, int margin) const;
  char any_of(const std::string& symbols) { return symbols[dice_.below(static_cast<int>(symbols.size()))]; }
  Cell any_cell(const Plot& plot);
  void replace(const Plot& plot, char from, char to);
  void stamp(const Prefab& prefab, Cell corner);
  void lay_patch(const Plot& plot);
  void fill_nooks(const Plot& plot);

  Cell size_;
  std::string symbols_;
  const PrefabKit& kit_;
  Random& dice_;
  /// How often each prefab of a role has been featured.
  std::array<std::vector<int>, prefab_role_names.size()> uses_;
};

}  // namespace gridfire
