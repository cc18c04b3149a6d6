#pragma once

#include "server/mapfile/furnish.hpp"

namespace gridfire {

/// Leaves out, and notes as a problem, each aim that no party could do. Returns whether any is left.
bool check_aims(LoadedMap& loaded, const AuthorsLayout& layout, std::span<const ThingKind> things);

}  // namespace gridfire
