// The network simulator: a real host and real sessions on virtual time.

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/support/arena/feel_trial.hpp"
#include "tests/support/arena/ordeal.hpp"

namespace gridfire {
namespace {

int try_seeds(std::uint64_t first, std::uint64_t count) {
  std::uint64_t failed = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const std::vector<std::string> violations = run_ordeal(seed);
    if (violations.empty()) continue;
    fmt::print("seed {}: {}. Run it again with: simulator seeds {} 1\n", seed, violations.front(), seed);
    ++failed;
  }
  fmt::print("seeds: {} passed, {} failed\n", count - failed, failed);
  return failed == 0 ? 0 : 1;
}

int print_feel(int minutes, double frames_per_second) {
  fmt::print(
      "link              rewind  move  shot  correction  enemy hits         player hits        stutter  dropped  "
      "bytes/s\n");
  for (const LinkTrouble link : {LinkTrouble{}, LinkTrouble{150, 15, 5}, LinkTrouble{250, 30, 10}}) {
    for (const bool rewind : {true, false}) {
      const auto [feel, dropped, bytes] = run_feel_trial({link, rewind, frames_per_second, 1min * minutes});
      // Among enemies, hardly a bullet gets as far as a player.
      const Share duels = run_feel_trial({link, rewind, frames_per_second, 1min * minutes, 0}).feel.player_hits;
      fmt::print(
          "{:3} ms ±{:2}, {:2}%   {:6}  {:4}  {:4}  {:10.3f}  {:6.2f}% of {:<6}  {:6.2f}% of {:<6}  {:6.3f}%  {:7}  "
          "{:7.0f}\n",
          link.delay_ms, link.jitter_ms, link.loss_percent, rewind ? "on" : "off", feel.frames_to_move,
          feel.frames_to_shot, feel.correction_p99_tiles(), feel.enemy_hits.percent(), feel.enemy_hits.whole,
          duels.percent(), duels.whole, feel.stutters.percent(), dropped, bytes);
    }
  }
  return 0;
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "seeds")
    return gridfire::try_seeds(std::stoull(words[1]), std::stoull(words[2]));
  if (words.size() == 3 && words[0] == "feel") return gridfire::print_feel(std::stoi(words[1]), std::stod(words[2]));
  std::fputs("usage: simulator seeds FIRST COUNT\n       simulator feel MINUTES FRAMES_PER_SECOND\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "simulator: %s\n", error.what());
  return 2;
}
