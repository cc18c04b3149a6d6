#include "common/io/system.hpp"

#include <malloc.h>
#include <poll.h>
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

std::bitset<most_awaited> wait_until_readable(const Descriptors& descriptors, Duration timeout) {
  std::array<pollfd, most_awaited> watched{};
  std::ranges::transform(descriptors, watched.begin(), [](int descriptor) { return pollfd{descriptor, POLLIN}; });
  timeout = std::max(timeout, Duration::zero());
  const timespec limit{.tv_sec = timeout / 1s, .tv_nsec = (timeout % 1s).count()};
  ppoll(watched.data(), descriptors.size(), &limit, nullptr);
  std::bitset<most_awaited> readable;
  for (std::size_t i = 0; i < descriptors.size(); ++i) readable[i] = watched[i].revents != 0;
  return readable;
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
