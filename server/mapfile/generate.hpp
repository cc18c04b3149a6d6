#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/aim.hpp"

namespace gridfire {

/// An arena suits horde and versus, a level is part of a campaign, and an island is for a crowd that starts far apart.
enum class MapLayout : std::uint8_t { arena, level, island };
constexpr std::array<std::string_view, 3> map_layout_names{"arena", "level", "island"};

constexpr int max_level_locks = 2;
constexpr int max_level_aims = 2;

/// Why a party would choose one level over another: a chest in most rooms, or elites among its guards.
enum class LevelLure : std::uint8_t { none, treasure, elites };

/// The same recipe gives the same map under any compiler.
struct MapRecipe {
  MapLayout layout = MapLayout::arena;
  Theme theme = Theme::meadow;
  /// Zero gives the layout's usual size.
  Cell size;
  std::uint64_t seed = 1;

  // Only a level has the rest.
  /// The maps that its one or two exits lead to.
  std::vector<std::string> exits{""};
  /// The first lock is a door with a key, and the second is a gate with a switch. Aims come first if rooms are few.
  int locks = 1;
  /// Each has a room of its own, with two cells of bare floor all round it.
  std::vector<Aim> aims;
  LevelLure lure = LevelLure::none;
  /// The groups of three or four enemies in each room, with one more in the second half. Zero gives no enemies.
  int guards = 1;
};

/// Every cell of floor is reached on foot, with no hop, no harm and nothing broken, once the doors before it are open.
/// The map has yet to be furnished. Throws `Error` if the layout cannot have that size.
Map generate_map(const MapRecipe& recipe);

/// The size of island on which so many players start out of each other's sight, and soon meet.
Cell island_size(int players);

/// Reads words with colons between, in any order: a layout, a theme or `any`, a size and a seed, as in "crypt:64x48:7".
/// A level also takes an aim, `treasure` or `elites`, and `to=MAP` for its exit.
/// `seed` serves if there is none. Throws `Error` for any other word.
MapRecipe parse_map_recipe(std::string_view words, std::uint64_t seed);

/// Reads "64x48". Throws `Error` if it is no size that a map can have.
Cell parse_map_size(std::string_view text);

}  // namespace gridfire
