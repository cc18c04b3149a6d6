#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/map.hpp"

namespace gridfire {

/// What a prefab is for. docs/reference/generator.md says where each goes.
enum class PrefabRole : std::uint8_t {
  landmark,
  building,
  cover,
  thicket,
  supplies,
  guards,
  start,
  site,
  hoard,
  key,
  lever,
  warp,
  exit
};
constexpr std::array<std::string_view, 13> prefab_role_names{"landmark", "building", "cover", "thicket", "supplies",
                                                             "guards",   "start",    "site",  "hoard",   "key",
                                                             "lever",    "warp",     "exit"};

/// A small picture, one symbol a cell, that is stamped on a floor. Whatever can be walked on in it is reached on foot
/// from the ground around it.
struct Prefab {
  Cell size;
  std::string symbols;  ///< Row by row.

  [[nodiscard]] char at(Cell cell) const { return symbols[cell.y * size.x + cell.x]; }
};

constexpr int prefab_orientations = 8;

enum class CornerCut : std::uint8_t { round, bevel, square };

/// What gives a theme's generated maps their character. Each is read from kits/common.txt and a file of its own.
struct PrefabKit {
  /// The CSV codes that each symbol may stand for.
  std::array<std::vector<std::string>, 128> legend;
  /// These hold each prefab in all its orientations, one after another.
  std::array<std::vector<Prefab>, prefab_role_names.size()> prefabs;
  CornerCut corners = CornerCut::round;
  int halls = 0;  ///< Per cent of the ways between rooms that are as wide as the rooms.
  /// Each of these is a list of symbols to draw one from, in which a dot means none.
  std::string moats;     ///< It surrounds a room.
  std::string doorways;  ///< It lies across a way between rooms.
  std::string patches;   ///< It covers part of a floor, and can be walked on.
  std::string nooks;     ///< It stands in a corner.

  [[nodiscard]] const std::vector<Prefab>& of(PrefabRole role) const { return prefabs[static_cast<int>(role)]; }
};

const PrefabKit& kit_of(Theme theme);

}  // namespace gridfire
