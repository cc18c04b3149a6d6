#include "common/io/system.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>

#include "common/core/error.hpp"

namespace gridfire {

Instant now() { return std::chrono::steady_clock::now(); }

void system_entropy(ByteSpan out) {
  constexpr std::size_t most_in_one_call = 256;
  for (std::size_t at = 0; at < out.size(); at += most_in_one_call) {
    if (getentropy(&out[at], std::min(most_in_one_call, out.size() - at)) != 0) {
      throw Error("The system gives no random numbers: {}.", std::strerror(errno));
    }
  }
}

std::uint64_t random_number() {
  std::array<std::uint8_t, 8> bytes{};
  system_entropy(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

}  // namespace gridfire
