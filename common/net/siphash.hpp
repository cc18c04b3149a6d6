#pragma once

#include "common/core/bytes.hpp"

namespace gridfire {

/// SipHash-2-4 of `bytes` under the first 16 bytes of `secret`. A stranger can neither predict it nor make it collide.
std::uint64_t siphash(ByteView secret, ByteView bytes);

}  // namespace gridfire
