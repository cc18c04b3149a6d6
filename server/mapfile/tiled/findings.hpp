#pragma once

#include <map>

#include "server/mapfile/draft.hpp"
#include "server/mapfile/tiled/meaning.hpp"

namespace gridfire {

/// How far a way of marking ground is believed.
enum class Evidence : std::uint8_t {
  /// A collision layer, a property, a class, a collision shape or an object.
  stated,
  /// A tile layer named like "walls", which counts only in a map that states no wall.
  wall_layer,
  /// A tile layer named like "water", which counts where no later layer draws a bridge or an island over it.
  water_layer,
};

/// Gathers a Tiled map's ground and markers, and remembers which rules found them.
class TiledFindings {
 public:
  /// What marks a cell. It lasts as long as the findings do.
  struct Rule {
    Ground ground = Ground::wall;
    Evidence evidence = Evidence::stated;
    bool is_used = false;
  };

  /// `first` is Tiled's own name for the top left cell.
  TiledFindings(Cell first, int width, int height);

  [[nodiscard]] const Grid& grid() const { return draft_.map.grid; }

  /// `source` is for `check`, such as `the tile property "collides"`.
  Rule& rule(const std::string& source, Ground ground, Evidence evidence = Evidence::stated);
  /// Marks `length` cells along a row, which are all on the map or all off it.
  void mark(Cell first, int length, Rule& rule);
  /// Records that something was drawn on the cell, so a water layer under it is covered.
  void cover(Cell cell);

  void add_marker(Marker marker, Cell cell, const std::string& source, const MarkerArea& area = {});
  /// It replaces any ground that the cell is given, before or after.
  void add_thing(const TiledThing& thing, Cell cell);
  void note(std::string text);
  void problem(std::string text);

  /// Returns the map without its art.
  MapDraft finish();

 private:
  MapDraft draft_;
  std::vector<bool> on_wall_layer_;
  std::vector<bool> on_water_layer_;
  std::map<std::pair<Ground, std::string>, Rule> rules_;
  std::map<std::pair<MarkerKind, std::string>, int> marker_sources_;
};

}  // namespace gridfire
