#pragma once

#include "tests/support/arena/arena.hpp"

namespace gridfire {

/// An open map with a square of barrels, two cells apart, a little east of its one spawn.
std::shared_ptr<const Map> minefield(int barrels, Cell size);
/// `quiet_settings`, in which nothing that breaks comes back.
HostSettings minefield_settings();
/// The guest shoots the first barrel. Returns whether `barrels` have then broken within a minute.
bool set_off_minefield(Arena& arena, Guest& guest, int barrels);

}  // namespace gridfire
