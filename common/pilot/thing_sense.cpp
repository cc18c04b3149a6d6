#include "common/pilot/thing_sense.hpp"

#include <algorithm>

#include "common/map/ray.hpp"
#include "common/pilot/weapon_sense.hpp"

namespace gridfire {
namespace {

constexpr std::size_t obstacle_cells = 5;
constexpr int safety_cells = 4;
constexpr int prize_cells = 8;

std::optional<Cell> nearest_cell(Vec place, int reach, const auto& wanted) {
  std::optional<Cell> nearest;
  std::int64_t least = INT64_MAX;
  const Cell here = cell_of(place);
  for (int y = here.y - reach; y <= here.y + reach; ++y) {
    for (int x = here.x - reach; x <= here.x + reach; ++x) {
      const std::int64_t distance = squared(centre_of({x, y}) - place);
      if (distance >= least || !wanted(Cell{x, y})) continue;
      least = distance;
      nearest = {x, y};
    }
  }
  return nearest;
}

}  // namespace

std::optional<Cell> obstacle_on(const Perception& seen, const CellPath& path) {
  for (std::size_t ahead = 1; ahead <= std::min(path.size(), obstacle_cells); ++ahead) {
    const Cell cell = path[path.size() - ahead];
    const ThingKind* thing = seen.rules.find(seen.grid().thing(cell));
    if (thing == nullptr || thing->health == 0 || !stops_bullets(thing->ground)) continue;
    const Fixed range = length(centre_of(cell) - seen.place());
    const bool in_range =
        range <= tiles(obstacle_cells) && suits_range(seen, seen.rules.weapon(starting_weapon), range);
    return in_range && sees_cell(seen.grid(), seen.place(), cell) ? std::optional(cell) : std::nullopt;
  }
  return std::nullopt;
}

Fixed blast_reach_of(const Perception& seen, Cell cell) {
  Fixed reach;
  for (const Trigger& trigger : seen.rules.thing(seen.grid().thing(cell)).triggers) {
    if (trigger.when == When::broken && trigger.effect.anyone)
      reach = std::max(reach, trigger.effect.radius + tiles(1, 2));
  }
  return reach;
}

std::optional<Cell> safe_cell_near(const Perception& seen) {
  const Grid& grid = seen.grid();
  if (!grid.signposts().harmful.has(grid.thing(cell_of(seen.place())))) return std::nullopt;
  return nearest_cell(seen.place(), safety_cells, [&](Cell cell) {
    return !stops_feet(grid.footing(cell)) && clear_run(grid, seen.place(), centre_of(cell));
  });
}

std::optional<Cell> prize_near(const Perception& seen) {
  if (!seen.grid().has_things()) return std::nullopt;
  return nearest_cell(seen.place(), prize_cells, [&](Cell cell) {
    const ThingKind* thing = seen.rules.find(seen.grid().thing(cell));
    return thing != nullptr && thing->after_touch && (thing->signals != Signals::never || thing->gives_loot()) &&
           sees_cell(seen.grid(), seen.place(), cell);
  });
}

}  // namespace gridfire
