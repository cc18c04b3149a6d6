#pragma once

// Every edit to a match's terrain is made here.

#include "server/sim/world.hpp"

namespace gridfire {

/// Makes the terrain from the map and the rules.
void lay_out_things(World& world);
/// Puts every cell back as the map has it.
void restore_things(World& world);

/// Puts a thing on a cell, or clears it with `ThingId::none`, and sets off no trigger. It returns false, and does
/// nothing, if the cell is off the map, or if the thing would block a body or a marker.
bool set_thing(World& world, Cell cell, ThingId thing);

/// Changes each thing of the link that answers a signal, as a key does.
void signal_link(World& world, std::string_view link);

/// A player uses up the thing on the cell, if it is one that answers a touch.
void touch_thing(World& world, Cell cell, const Player& player);

/// Does nothing unless the cell has a thing with health.
void hurt_thing(World& world, Cell cell, const Attack& attack);
/// Hurts the things within `radius` and in sight of `centre`.
void blast_things(World& world, Vec centre, Fixed radius, const Attack& attack);

/// Breaks, ends and returns the things that are due, up to a limit. The rest wait for the next tick.
void step_timers(World& world);

/// The occasion of a thing's own triggers. `by` gets the credit if it is a player.
Occasion occasion_of(const World& world, Cell cell, EntityId by);

}  // namespace gridfire
