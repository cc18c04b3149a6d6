#pragma once

// What becomes of markers that stand where players cannot go.

#include "server/mapfile/furnish.hpp"

namespace gridfire {

/// Moves each marker that was drawn as an area, and whose cell does not fit, to the nearest cell of its area that does.
void move_within_areas(LoadedMap& loaded, const AuthorsLayout& layout, const std::function<bool(Cell)>& fits);

/// Names each marker outside the `reachable` cells as a problem, and removes it, so that no match waits for it. A hint
/// is read from a distance, and is left alone. An enemy stays if it can be shot wherever it walks.
void remove_unreachable(LoadedMap& loaded, const AuthorsLayout& layout, const std::vector<bool>& reachable);

}  // namespace gridfire
