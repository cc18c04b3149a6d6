#include "server/sim/things/building.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

constexpr int tries_for_a_site = 12;
constexpr Fixed builders_berth = tiles(5, 2);
/// The cell itself, those beside it, and those at its corners.
constexpr std::array<Cell, 9> cells_around{
    {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

using Patch = BoundedVector<Cell, max_patch_cells>;

bool can_build(World& world, const ThingKind& kind, Cell cell, const Patch& patch) {
  const Grid& grid = world.grid();
  if (grid.at(cell) != Ground::grass || grid.thing(cell) != ThingId::none) return false;
  if (!stops_feet(kind.ground) && !kind.is_harmful()) return true;
  const auto is_clear = [&](Cell way) {
    return !stops_feet(grid.footing(cell + way)) || std::ranges::count(patch, cell + way) > 0;
  };
  return std::ranges::all_of(cells_around, is_clear) &&
         !std::binary_search(world.things.marked.begin(), world.things.marked.end(), cell) &&
         nearest_player(world, centre_of(cell), {builders_berth, builders_berth}, [](const Player&) { return true; }) ==
             nullptr;
}

/// Says whether the first cell could be built on.
bool build_patch(World& world, ThingId thing, Cell first, int size) {
  Patch patch;
  const auto add = [&](Cell cell) {
    ++world.effect_work;
    if (can_build(world, world.rules.thing(thing), cell, patch) && set_thing(world, cell, thing)) patch.push_back(cell);
  };
  add(first);
  for (int tries = 4 * size; tries > 0 && !patch.empty() && std::ssize(patch) < size; --tries) {
    const Cell from = patch[world.random.below(static_cast<int>(patch.size()))];
    add(from + cells_around[1 + world.random.below(4)]);
  }
  return !patch.empty();
}

}  // namespace

void build_things(World& world, const Effect& effect, Vec centre) {
  for (int i = 0; i < effect.count; ++i) {
    for (int tries = effect.radius > Fixed{} ? tries_for_a_site : 1; tries > 0; --tries) {
      const Vec way = direction(wrap_angle(world.random.below(Angle::turn)));
      const Vec site =
          short_of_walls(world.grid(), centre, centre + way * (effect.radius * world.random.between(25, 100) / 100));
      if (build_patch(world, thing_at(effect.what), cell_of(site), std::clamp(effect.amount, 1, max_patch_cells)))
        break;
    }
  }
}

void drop_items(World& world, const Effect& effect, Vec centre) {
  const auto kind = static_cast<PickupKind>(effect.what);
  for (int i = 0; i < effect.count; ++i) {
    world.effect_work += static_cast<int>((world.pickups.size() - world.first_drop) / 64);
    if (drop_near(world, centre, kind == PickupKind::weapon ? any_weapon(world) : Item{kind}) == nullptr) return;
  }
}

Pickup* drop_near(World& world, Vec centre, Item item) {
  const auto* way = std::ranges::find_if(cells_around, [&](Cell step) {
    const Cell cell = cell_of(centre) + step;
    const auto lies_there = [&](const Pickup& pickup) { return pickup.present && pickup.cell == cell; };
    return !stops_feet(world.grid().footing(cell)) && in_sight(world.grid(), centre, centre_of(cell)) &&
           std::ranges::none_of(std::span(world.pickups).subspan(world.first_drop), lies_there);
  });
  return way == cells_around.end() ? nullptr : &drop_item(world, cell_of(centre) + *way, item);
}

}  // namespace gridfire
