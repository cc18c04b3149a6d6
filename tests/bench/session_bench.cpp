// The client's work before anything is drawn: making a frame, and seeking in a replay.

#include <benchmark/benchmark.h>

#include "client/session/playback.hpp"
#include "server/recording/recorder.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

/// One of 256 players in a room, who all fire.
void session_frame(benchmark::State& state) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 256;
  settings.rules.weapons[0].radius = {};
  settings.rules.weapons[0].pierce = max_pierce;
  settings.rules.weapons[0].speed = tiles(1, 5);
  Arena arena(open_map({26, 16}), settings);
  for (int i = 0; i < settings.match.player_slots; ++i) arena.add({.style = Style::roam});
  arena.run(3s);
  Session& session = *arena.guests.front().session;
  double bodies = 0;
  double bullets = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    arena.run(std::chrono::ceil<Duration>(Ticks{1}));
    state.ResumeTiming();
    const Frame& frame = session.frame();
    bodies += static_cast<double>(frame.bodies.size());
    bullets += static_cast<double>(frame.bullets.size());
  }
  state.counters["bodies"] = {bodies, benchmark::Counter::kAvgIterations};
  state.counters["bullets"] = {bullets, benchmark::Counter::kAvgIterations};
}

/// Seeks to a random time in so many minutes of sixteen bots.
void replay_seek(benchmark::State& state) {
  Bytes file;
  {
    Recorder recorder([&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
    HostSettings settings = quiet_settings();
    settings.match.damage_scale = tiles(1);
    settings.bots = 16;
    settings.sleep_when_empty = false;
    Arena(open_map({64, 48}, 4), settings, 1, &recorder).run(1min * state.range(0));
  }
  state.counters["megabytes"] = static_cast<double>(file.size()) / 1e6;
  Playback playback(std::move(file), {});
  Random random;
  for ([[maybe_unused]] const auto iteration : state) {
    playback.seek(playback.length() * random.below(10'000) / 10'000);
    playback.update({});
    benchmark::DoNotOptimize(playback.frame().bodies.size());
  }
}

BENCHMARK(session_frame)->Iterations(300)->Unit(benchmark::kMicrosecond);
BENCHMARK(replay_seek)->Arg(5)->Arg(50)->Iterations(1000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace gridfire
