// Barrels go off in one chain on a real host, with 31 players, and then a newcomer joins at 150 ms.

#include <benchmark/benchmark.h>

#include <ctime>

#include "tests/support/arena/conditions.hpp"
#include "tests/support/arena/minefield.hpp"

namespace gridfire {
namespace {

constexpr int onlookers = 30;

double in_ms(Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

void chain(benchmark::State& state) {
  const auto barrels = static_cast<int>(state.range(0));
  const auto side = static_cast<int>(state.range(1));
  for ([[maybe_unused]] const auto iteration : state) {
    Arena arena(minefield(barrels, {side, side}), minefield_settings());
    Guest& lighter = arena.join();
    for (int i = 0; i < onlookers; ++i) arena.join({.session = {.spectator = true}, .link = home_link.each_way()});
    arena.run(1s);
    Duration worst{};
    arena.around_tick = [&](const std::function<void()>& tick) {
      const Duration start = thread_time();
      tick();
      worst = std::max(worst, thread_time() - start);
    };
    if (!set_off_minefield(arena, lighter, barrels)) return state.SkipWithError("the chain broke off");

    const Instant asked = arena.now();
    const Guest& newcomer = arena.add({.link = LinkTrouble{150, 0, 0}.each_way(), .shares_work = false});
    if (!arena.run_until(
            [&] { return newcomer.playing() && newcomer.session->playfield()->terrain().count() == barrels; }))
      return state.SkipWithError("the newcomer did not get the terrain");
    state.counters["worst_tick_ms"] = in_ms(worst);
    state.counters["join_ms"] = in_ms(arena.now() - asked);
    state.counters["violations"] = static_cast<double>(arena.violations.size());
  }
}

BENCHMARK(chain)->Args({500, 64})->Args({10'000, 1024})->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gridfire
