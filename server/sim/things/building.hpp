#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Does a `build` effect: it scatters patches of a thing over bare ground round `centre`. What blocks or harms keeps
/// clear of players, and leaves a way round itself, so it can trap nobody.
void build_things(World& world, const Effect& effect, Vec centre);

/// Does a `drop` effect: it leaves pickups on the free cells nearest to `centre`.
void drop_items(World& world, const Effect& effect, Vec centre);

/// Leaves an item on the cell of `centre` or one beside it. It returns null if none of those is free.
Pickup* drop_near(World& world, Vec centre, Item item);

}  // namespace gridfire
