#include "common/io/system.hpp"

#include <malloc.h>
#include <sys/resource.h>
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

void release_free_memory() { malloc_trim(0); }

void allow_open_files(int count) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max<rlim_t>(limit.rlim_cur, count);
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw Error("This needs {} open files, and the system allows {}. Raise the limit with ulimit -Hn.", count,
                limit.rlim_max);
  }
}

}  // namespace gridfire
