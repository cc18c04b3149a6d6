// The network simulator runs a real host and real sessions on virtual time.

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "tests/simulator/feel_tables.hpp"
#include "tests/support/arena/ordeal.hpp"
#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

int try_seeds(std::uint64_t first, std::uint64_t count) {
  std::uint64_t failed = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    std::vector<std::string> violations = run_ordeal(seed);
    if (violations.empty()) violations = run_hub_ordeal(seed);
    if (violations.empty()) continue;
    fmt::print("seed {}: {}. Run it again with: simulator seeds {} 1\n", seed, violations.front(), seed);
    ++failed;
  }
  fmt::print("seeds: {} passed, {} failed\n", count - failed, failed);
  return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "seeds")
    return gridfire::try_seeds(std::stoull(words[1]), std::stoull(words[2]));
  if (words.size() == 3 && (words[0] == "feel" || words[0] == "delay")) {
    const std::chrono::minutes length{std::stoi(words[1])};
    const int frames_per_second = std::stoi(words[2]);
    if (length.count() < 1 || frames_per_second < 10 || frames_per_second > 1000) {
      throw std::out_of_range("give at least one minute, and 10 to 1000 frames a second");
    }
    (words[0] == "feel" ? gridfire::print_feel_tables : gridfire::print_delay_table)(length, frames_per_second);
    return 0;
  }
  std::fputs("usage: simulator seeds FIRST COUNT\n       simulator feel|delay MINUTES FRAMES_PER_SECOND\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "simulator: %s\n", error.what());
  return 2;
}
