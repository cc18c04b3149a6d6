#pragma once

#include <cstdint>

namespace gridfire {

/// A player's state in a match. Those from `alive` on take part in it. A client is never told `absent`: until it has a
/// place in the match, it is `spectating`.
enum class Presence : std::uint8_t { absent, spectating, alive, downed, dead };

}  // namespace gridfire
