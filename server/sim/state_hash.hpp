#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Hashes the world's state field by field, so that padding and layout do not affect the result.
std::uint64_t hash_of(const World& world);

}  // namespace gridfire
