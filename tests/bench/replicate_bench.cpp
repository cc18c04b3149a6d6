// The time and the size of one snapshot, from choosing its bodies to its last bit.

#include <benchmark/benchmark.h>

#include "server/replicate/replicator.hpp"
#include "tests/support/crowd/crowd.hpp"

namespace gridfire {
namespace {

/// Each client acknowledges a snapshot `behind` snapshots after it was sent.
void snapshot(benchmark::State& state, const CrowdPlan& plan, int behind) {
  Crowd crowd(plan);
  const World& world = crowd.match.world();
  Replicator replicator;
  std::vector<Viewer> viewers(plan.players);
  for (int i = 0; i < plan.players; ++i) viewers[i].player = entity_at(i);
  std::array<std::uint8_t, 1150> room{};
  double bytes = 0;
  double bodies = 0;

  const auto send_half = [&] {
    const std::int64_t packet = number_of(world.now) / 2;
    replicator.observe(world);
    for (std::size_t i = number_of(world.now) % 2; i < viewers.size(); i += 2) {
      viewers[i].settled(packet - behind, true);
      const WrittenSnapshot written = replicator.write(viewers[i], world, {.lag = Ticks{6 + 2 * behind}}, room);
      viewers[i].sent(replicator.snapshot(), written.event_count, packet);
      bytes += static_cast<double>(written.bytes.size());
      bodies += static_cast<double>(replicator.snapshot().view.bodies.size());
    }
  };
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
    crowd.step();
    if (tick > 4 * ticks_per_second) send_half();
  }
  bytes = bodies = 0;
  const int half = plan.players / 2;
  while (state.KeepRunningBatch(half)) {
    state.PauseTiming();
    crowd.step();
    state.ResumeTiming();
    send_half();
  }
  state.counters["bytes"] = {bytes, benchmark::Counter::kAvgIterations};
  state.counters["bodies"] = {bodies, benchmark::Counter::kAvgIterations};
}

#define SNAPSHOT(name, behind, ...) \
  BENCHMARK_CAPTURE(snapshot, name, CrowdPlan{__VA_ARGS__}, behind)->Iterations(100'000)->Unit(benchmark::kMicrosecond)

SNAPSHOT(room_of_16, 1, .size = {26, 16}, .players = 16, .pillars = 0, .harmless = true);
SNAPSHOT(room_of_64, 1, .size = {26, 16}, .players = 64, .pillars = 0, .harmless = true);
SNAPSHOT(room_of_64_at_150_ms, 6, .size = {26, 16}, .players = 64, .pillars = 0, .harmless = true);
SNAPSHOT(crowd, 1, .size = {512, 512}, .players = 1000, .enemies = 10'000);
SNAPSHOT(room_of_1000, 1, .size = {26, 16}, .players = 1000, .pillars = 0, .harmless = true);
SNAPSHOT(maze, 1, .size = {512, 512}, .players = 1000, .enemies = 10'000, .maze = true);
SNAPSHOT(shotguns, 1, .size = {512, 512}, .players = 1000, .enemies = 10'000, .weapon = 2);

}  // namespace
}  // namespace gridfire
