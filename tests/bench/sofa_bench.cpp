// sofa_bench [PLAYERS [SECONDS [MODE]]]
// Plays the whole game at 1280 x 720 on a virtual display, split among virtual gamepads that run and fire, and prints
// its frame rate. The game's own server shares the machine.

#include <cmath>
#include <deque>

#include "client/desktop/desktop_services.hpp"
#include "client/game/game.hpp"
#include "common/io/system.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/staging/virtual_display.hpp"
#include "tests/support/virtual_pad.hpp"

namespace gridfire {
namespace {

void seat_players(Game& game, const std::deque<VirtualPad>& pads) {
  while (game.step() && game.screen_name() != "match") {
  }
  for (const VirtualPad& pad : pads) {
    for (const bool down : {false, true, false}) {
      pad.set(&pad == &pads.front() ? SDL_CONTROLLER_BUTTON_BACK : SDL_CONTROLLER_BUTTON_START, down);
      game.step();
    }
  }
  while (game.step() && !game.split_screen().all_are_in()) {
  }
}

void play(const std::deque<VirtualPad>& pads, float seconds) {
  float turn = seconds;
  for (const VirtualPad& pad : pads) {
    turn += 1.7F;
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, std::cos(turn / 2));
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, std::sin(turn / 2));
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, std::cos(turn));
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTY, std::sin(turn));
    pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, std::sin(9 * turn) > -0.8F ? 1 : -1);
  }
}

void measure(std::size_t players, Duration length, ModeKind mode) {
  use_virtual_display();
  const ScratchFolder home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) setenv(name, home.path().c_str(), 1);
  Game game({.opening = Launch{.mode = mode}, .window_size = {{1280, 720}}}, desktop_services());
  std::deque<VirtualPad> pads;
  constexpr std::array models{VirtualPad::xbox, VirtualPad::dualshock, VirtualPad::switch_pro};
  while (pads.size() < players) pads.emplace_back(models[pads.size() % models.size()]);
  seat_players(game, pads);

  std::vector<Duration> frames;
  const Instant start = now();
  for (Instant last = start; last - start < length && game.step();) {
    play(pads, seconds_in(last - start));
    const Instant shown = now();
    frames.push_back(shown - std::exchange(last, shown));
  }
  std::ranges::sort(frames);
  fmt::print("{} viewports: {:.0f} frames a second; the median took {:.1f} ms, and the 99th percentile {:.1f} ms\n",
             game.split_screen().players(), as_float(frames.size()) / seconds_in(length),
             1000 * seconds_in(frames.at(frames.size() / 2)), 1000 * seconds_in(frames.at(frames.size() * 99 / 100)));
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  using namespace gridfire;
  const std::vector<std::string> words(argv + 1, argv + argc);
  measure(words.empty() ? 4 : std::stoul(words[0]), std::chrono::seconds(words.size() < 2 ? 30 : std::stoi(words[1])),
          named<ModeKind>(mode_names, words.size() < 3 ? "horde" : words[2]).value());
} catch (const std::exception& error) {
  std::fprintf(stderr, "sofa_bench: %s\n", error.what());
  return 1;
}
