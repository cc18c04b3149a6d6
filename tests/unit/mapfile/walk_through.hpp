#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/core/random.hpp"
#include "server/mapfile/generate.hpp"

namespace gridfire {

/// Gives every theme, size and option of a layout its turn. One island in 500 is for a crowd of up to 1,000.
inline MapRecipe any_recipe(MapLayout layout, std::uint64_t seed) {
  Random dice{seed};
  MapRecipe recipe{.layout = layout, .theme = static_cast<Theme>(seed % theme_names.size()), .seed = seed};
  if (layout == MapLayout::arena) {
    const int most = dice.percent(50) ? 130 : 40;
    recipe.size = {dice.between(1, most), dice.between(1, most)};
  } else if (layout == MapLayout::level) {
    recipe.size = {dice.between(75, 130), dice.between(42, 90)};
    recipe.exits.resize(dice.between(1, 2), "next");
    recipe.locks = dice.between(0, max_level_locks);
    recipe.aims.resize(dice.between(0, max_level_aims));
    recipe.lure = static_cast<LevelLure>(dice.below(3));
  } else {
    recipe.size = island_size(dice.between(2, seed % 500 == 499 ? 1000 : 80));
  }
  return recipe;
}

inline bool is_safe_floor(const Map& map, Cell cell) {
  constexpr auto in_the_way =
      std::to_array<std::string_view>({"crate", "barrel", "cracked_wall", "chest", "lava", "spikes", "pit"});
  if (stops_feet(map.grid.at(cell))) return false;
  return map.grid.thing(cell) == ThingId::none || std::ranges::count(in_the_way, thing_name_at(map, cell)) == 0;
}

/// Walks a map as a player who never hops, breaks anything, takes a teleporter or stands on what hurts. Play only ever
/// opens ways, so what this reaches can be reached whatever has been broken or used up.
class CarefulWalk {
 public:
  CarefulWalk(const Map& map, Cell start) : map_(map), reached_(map.grid.cells().size()), open_{start} {
    while (!open_.empty()) {
      const Cell cell = open_.back();
      open_.pop_back();
      if (is_safe_floor(map_, cell) && !reached(cell)) enter(cell);
    }
  }

  [[nodiscard]] bool reached(Cell cell) const { return reached_[map_.grid.index(cell)] != 0; }

 private:
  void enter(Cell cell) {
    const std::string_view thing = thing_name_at(map_, cell);
    if ((thing == "door" || thing == "gate") && !unlocked_.contains(link_at(map_, cell)))
      return locked_.push_back(cell);
    if (thing == "key" || thing == "switch") {
      unlocked_.insert(link_at(map_, cell));
      open_.insert(open_.end(), locked_.begin(), locked_.end());
      locked_.clear();
    }
    reached_[map_.grid.index(cell)] = 1;
    for (const Cell way : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) open_.push_back(cell + way);
  }

  const Map& map_;
  std::vector<std::uint8_t> reached_;
  std::vector<Cell> open_;
  std::vector<Cell> locked_;
  std::set<std::string_view> unlocked_;
};

/// Says what the recipe's map lacks, or where it cannot be walked. It is empty for a sound map.
inline std::string fault_in_generated(const MapRecipe& recipe) {
  const Map map = generate_map(recipe);
  const auto fault = [&](std::string_view what) {
    return fmt::format("{}:{}:{}x{}:{} {}", map_layout_names[static_cast<int>(recipe.layout)], name_of(recipe.theme),
                       recipe.size.x, recipe.size.y, recipe.seed, what);
  };
  const auto spawn = std::ranges::find(map.markers, MarkerKind::spawn, &Marker::kind);
  if (recipe.layout == MapLayout::level) {
    if (spawn == map.markers.end()) return fault("has no start");
    if (std::ranges::count(map.markers, MarkerKind::aim, &Marker::kind) != std::ssize(recipe.aims))
      return fault("lacks an aim");
    if (std::ranges::count(map.markers, MarkerKind::exit, &Marker::kind) != std::ssize(recipe.exits)) {
      return fault("lacks an exit");
    }
  }
  std::vector<Cell> floor;
  for (Cell cell; cell.y < map.grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.grid.width(); ++cell.x) {
      if (is_safe_floor(map, cell)) floor.push_back(cell);
    }
  }
  if (floor.empty()) return fault("has no floor");
  const CarefulWalk walk(map, spawn == map.markers.end() ? floor.front() : spawn->cell);
  const auto lost = std::ranges::find_if(floor, [&](Cell cell) { return !walk.reached(cell); });
  return lost == floor.end() ? "" : fault(fmt::format("cannot be walked at x {}, y {}", lost->x, lost->y));
}

}  // namespace gridfire
