#pragma once

#include "server/mapfile/furnish.hpp"

namespace gridfire {

/// A map as its file has it, before it is furnished.
struct MapDraft : LoadedMap {
  AuthorsLayout layout;
};

}  // namespace gridfire
