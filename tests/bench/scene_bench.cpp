// What a frame of the world costs. Starts its own X server, so it draws with Mesa's software renderer.
#include <SFML/Graphics/RenderWindow.hpp>
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include "client/scene/scene.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/staged_battle.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

struct DrawCalls {
  int count = 0;
  bool reach_driver = true;
};

DrawCalls& draw_calls() {
  static DrawCalls calls;
  return calls;
}

/// Without `rendered`, draw calls are counted and dropped, which leaves our own work and SFML's.
void draw_frames(benchmark::State& state, bool rendered) {
  sf::RenderWindow window(sf::VideoMode(1280, 720), "Gridfire");
  const SpriteSheet sprites;
  Audio audio;
  Scene scene(sprites, audio);
  const MatchStatus status;
  StagedBattle battle(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)),
                      static_cast<int>(state.range(2)));
  draw_calls().reach_driver = rendered;
  const auto draw = [&] {
    draw_calls().count = 0;
    scene.draw(window, battle.next_frame(), status, StagedBattle::frame_time);
    if (rendered) window.display();
  };
  for (int frame = 0; frame < 120; ++frame) draw();

  int most_calls = 0;
  Allocations allocations;
  while (state.KeepRunning()) {
    allocations_on_thread() = allocations;
    draw();
    allocations = allocations_on_thread();
    most_calls = std::max(most_calls, draw_calls().count);
  }
  state.counters["most_draw_calls"] = most_calls;
  state.counters["our_allocations"] = static_cast<double>(allocations.ours);
  state.counters["library_allocations_a_frame"] = {static_cast<double>(allocations.in_shared_libraries),
                                                   benchmark::Counter::kAvgIterations};
  if (rendered) state.counters["frames"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}

benchmark::internal::Benchmark* measure(const char* name, bool rendered) {
  return benchmark::RegisterBenchmark(name, draw_frames, rendered)
      ->ArgNames({"map", "bodies", "bullets"})
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace gridfire

/// Stands between SFML and the graphics driver.
extern "C" void glDrawArrays(unsigned mode, int first, int count) {
  static const auto real = reinterpret_cast<decltype(&glDrawArrays)>(dlsym(RTLD_NEXT, "glDrawArrays"));
  ++gridfire::draw_calls().count;
  if (gridfire::draw_calls().reach_driver) real(mode, first, count);
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // SFML talks to the display until its own statics go.
  static const gridfire::VirtualDisplay display;
  gridfire::measure("own_work", false)->Args({64, 256, 500})->Args({4096, 256, 500})->Iterations(2160);
  gridfire::measure("software_rendering", true)
      ->Args({64, 16, 24})
      ->Iterations(540)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
  benchmark::RunSpecifiedBenchmarks();
}
