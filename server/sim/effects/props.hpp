#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Sets aside ids for props, if the rules have any.
void make_room_for_props(World& world);

/// Leaves a prop for the owner of `cause`. If that has its most of the kind, or there is no room, the oldest goes.
void leave_prop(World& world, int kind, Vec place, const Attack& cause);

void clear_props(World& world);

void hurt_prop(World& world, Prop& prop, int damage);

/// Gives props their pulses, and removes those that a foe has touched or whose time is up.
void step_props(World& world);

/// Returns the nearest prop that lures an enemy at `place`, or null.
const Prop* lure_for(const World& world, Vec place);

}  // namespace gridfire
