// The time of one tick of the simulation, history included, once a match has settled.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "tests/support/crowd/crowd.hpp"

namespace gridfire {
namespace {

void sim_tick(benchmark::State& state, const CrowdPlan& plan) {
  Crowd crowd(plan);
  for (int tick = 0; tick < 10 * ticks_per_second; ++tick) crowd.step();
  for ([[maybe_unused]] const auto iteration : state) crowd.step();

  const World& world = crowd.match.world();
  const auto awake = [](const Enemy& enemy) { return enemy.target != nobody; };
  state.counters["awake"] = static_cast<double>(std::ranges::count_if(world.enemies, awake));
  state.counters["bullets"] = static_cast<double>(world.bullets.size());
  state.SetLabel(fmt::format("hash {:016x}", crowd.match.state_hash()));
}

void sim_start(benchmark::State& state, const CrowdPlan& plan) {
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(Crowd(plan).match.state_hash());
}

// A fixed number of ticks, so that the hashes can be compared between compilers and machines.
#define SIM_TICK(name, ticks, ...) \
  BENCHMARK_CAPTURE(sim_tick, name, CrowdPlan{__VA_ARGS__})->Iterations(ticks)->Unit(benchmark::kMicrosecond)

SIM_TICK(room_of_64, 20'000, .size = {26, 16}, .players = 64, .pillars = 0, .harmless = true);
SIM_TICK(crowd, 600, .size = {512, 512}, .players = 1000, .enemies = 10'000);
SIM_TICK(harmless_crowd, 600, .size = {512, 512}, .players = 1000, .enemies = 10'000, .harmless = true);
SIM_TICK(twice_the_crowd, 600, .size = {724, 724}, .players = 2000, .enemies = 20'000, .harmless = true);
SIM_TICK(room_of_1000, 600, .size = {26, 16}, .players = 1000, .pillars = 0, .harmless = true);
SIM_TICK(room_of_1000_dying, 600, .size = {26, 16}, .players = 1000, .pillars = 0);
SIM_TICK(room_of_one_party, 600, .size = {26, 16}, .players = 1000, .mode = ModeKind::horde, .pillars = 0,
         .harmless = true);
SIM_TICK(swarmed, 600, .size = {64, 40}, .players = 8, .enemies = 10'000, .harmless = true);
SIM_TICK(maze, 600, .size = {512, 512}, .players = 1000, .enemies = 10'000, .maze = true, .harmless = true);
SIM_TICK(shotguns, 600, .size = {512, 512}, .players = 1000, .enemies = 10'000, .weapon = 2, .harmless = true);
SIM_TICK(largest_map, 600, .size = {4096, 4096}, .players = 1000, .enemies = 10'000);
SIM_TICK(horde, 600, .size = {512, 512}, .players = 1000, .mode = ModeKind::horde);
SIM_TICK(ctf, 600, .size = {128, 128}, .players = 200, .mode = ModeKind::ctf, .pickups = 100);

BENCHMARK_CAPTURE(sim_start, crowd, CrowdPlan{.size = {512, 512}, .players = 1000, .enemies = 10'000})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sim_start, largest_map, CrowdPlan{.size = {4096, 4096}, .players = 1000, .enemies = 10'000})
    ->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace gridfire
