#include "common/io/system.hpp"

#include <sodium.h>

#include <array>
#include <bit>

namespace gridfire {

Instant now() { return std::chrono::steady_clock::now(); }

std::tm local_time(std::time_t time) {
  std::tm local{};
#ifdef _WIN32
  localtime_s(&local, &time);
#else
  localtime_r(&time, &local);
#endif
  return local;
}

void system_entropy(ByteSpan out) {
  // The library picks its source in this call, which threads may repeat.
  [[maybe_unused]] static const int ready = sodium_init();
  randombytes_buf(out.data(), out.size());
}

std::uint64_t random_number() {
  std::array<std::uint8_t, 8> bytes{};
  system_entropy(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

}  // namespace gridfire
