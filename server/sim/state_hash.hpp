#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// A fingerprint of the world's state, field by field, so that padding and layout have no say in it.
std::uint64_t hash_of(const World& world);

}  // namespace gridfire
