#pragma once

#include <memory>

#include "client/game/server_link.hpp"

namespace gridfire {

/// The game's `StartExhibition`. It runs a host with the built-in rules and a shipped map on the calling thread.
std::unique_ptr<ServerLink> start_exhibition(std::uint64_t seed);

}  // namespace gridfire
