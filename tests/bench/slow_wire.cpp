// Joins two TAP devices by a wire that delays each frame. It stands in for netem, which not every kernel has, where the
// program under test cannot delay its own packets.

#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <string>
#include <system_error>
#include <vector>

#include "common/io/system.hpp"

namespace gridfire {
namespace {

struct FrameInFlight {
  Instant due;
  int to = -1;
  std::vector<char> bytes;
};

pollfd attach_to_tap(const std::string& name) {
  const int tap = open("/dev/net/tun", O_RDWR | O_CLOEXEC);
  ifreq request{};
  request.ifr_flags = IFF_TAP | IFF_NO_PI;
  name.copy(std::data(request.ifr_name), IFNAMSIZ - 1);
  if (tap < 0 || ioctl(tap, TUNSETIFF, &request) != 0) throw std::system_error(errno, std::generic_category(), name);
  return {.fd = tap, .events = POLLIN, .revents = 0};
}

[[noreturn]] void carry_frames(std::array<pollfd, 2> ends, Duration delay) {
  constexpr std::size_t largest_frame = 2048;
  std::deque<FrameInFlight> wire;
  while (true) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(wire.empty() ? 1s : wire.front().due - now());
    poll(ends.data(), ends.size(), std::max(0, static_cast<int>(wait.count())));
    for (std::size_t from = 0; from < ends.size(); ++from) {
      if (ends[from].revents == 0) continue;
      std::vector<char> bytes(largest_frame);
      const ssize_t size = read(ends[from].fd, bytes.data(), bytes.size());
      if (size < 0) throw std::system_error(errno, std::generic_category(), "read");
      bytes.resize(size);
      wire.push_back({now() + delay, ends[1 - from].fd, std::move(bytes)});
    }
    for (; !wire.empty() && wire.front().due <= now(); wire.pop_front()) {
      if (write(wire.front().to, wire.front().bytes.data(), wire.front().bytes.size()) < 0) std::perror("slow_wire");
    }
  }
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  using namespace gridfire;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3) {
    std::fputs("usage: slow_wire TAP TAP ROUND_TRIP_MS\n", stderr);
    return 2;
  }
  carry_frames({attach_to_tap(words[0]), attach_to_tap(words[1])}, std::stoi(words[2]) * Duration(1ms) / 2);
} catch (const std::exception& error) {
  std::fprintf(stderr, "slow_wire: %s\n", error.what());
  return 1;
}
