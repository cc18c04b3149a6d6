// The heaviest build on 32 players, in one arena with enemies that come back as fast as they die. Times are the
// thread's own, so a busy machine changes them little.

#include <benchmark/benchmark.h>

#include <ctime>

#include "server/content/rules_file.hpp"
#include "server/replicate/replicator.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/crowd/crowd.hpp"

namespace gridfire {
namespace {

constexpr int crowd_size = 32;
constexpr int crowd_enemies = 150;
constexpr Cell arena_size{64, 48};

double thread_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double p99_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() * 99 / 100];
}

/// Counts the bodies within six tiles of the viewer that its snapshot lacks.
int near_bodies_missing(const World& world, const Viewer& viewer, const View& view) {
  return static_cast<int>(std::ranges::count_if(world.latest_frame().bodies, [&](const Body& body) {
    return body.id != nobody && within(place_of(body.spot), viewer.eye, tiles(6)) && view.find(body.id) == nullptr;
  }));
}

/// Counts the enemies' bullets within six tiles of the viewer that it has not been told of.
int near_dangers_missing(const World& world, const Viewer& viewer) {
  return static_cast<int>(std::ranges::count_if(world.bullets, [&](const Bullet& bullet) {
    return bullet.cause.team == Team::monsters && within(bullet.flight.place, viewer.eye, tiles(6)) &&
           std::ranges::count(viewer.known_bullets, bullet.id) == 0;
  }));
}

/// One tick of the simulation, and a snapshot for each player.
void heaviest_tick(benchmark::State& state, std::string_view weapon) {
  Crowd crowd({.size = arena_size,
               .players = crowd_size,
               .enemies = crowd_enemies,
               .mode = ModeKind::horde,
               .change_rules = [&](Rules& rules) { give_everyone_the_heaviest_build(rules, weapon); }});
  const World& world = crowd.match.world();
  Replicator replicator;
  std::vector<Viewer> viewers(crowd_size);
  for (int i = 0; i < crowd_size; ++i) viewers[i].player = entity_at(i);
  std::array<std::uint8_t, 1100> room{};
  std::vector<double> ticks;
  double simulating = 0;
  double bullets = 0;
  double bytes = 0;
  int starved = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const double start = thread_ms();
    crowd.step();
    simulating += thread_ms() - start;
    replicator.observe(world);
    for (const WorldEvent& event : world.events) {
      if (event.only_for != nobody) viewers[index_of(event.only_for)].events.add_personal(event.event);
    }
    double spent = thread_ms() - start;
    for (Viewer& viewer : viewers) {
      const double before = thread_ms();
      viewer.settled(number_of(world.now) - 3, true);
      const WrittenSnapshot written = replicator.write(viewer, world, {.lag = Ticks{6}}, room);
      viewer.sent(replicator.snapshot(), written.event_count, number_of(world.now));
      spent += thread_ms() - before;
      bytes += static_cast<double>(written.bytes.size()) / crowd_size;
      starved +=
          near_bodies_missing(world, viewer, replicator.snapshot().view) + near_dangers_missing(world, viewer) > 0 ? 1
                                                                                                                   : 0;
    }
    ticks.push_back(spent);
    bullets += static_cast<double>(world.bullets.size());
  }
  state.counters["p99_ms"] = p99_of(ticks);
  state.counters["sim_ms"] = {simulating, benchmark::Counter::kAvgIterations};
  state.counters["bullets"] = {bullets, benchmark::Counter::kAvgIterations};
  state.counters["bytes"] = {bytes, benchmark::Counter::kAvgIterations};
  state.counters["starved"] = starved;
}

#define HEAVIEST(weapon) \
  BENCHMARK_CAPTURE(heaviest_tick, weapon, #weapon)->Iterations(600)->Unit(benchmark::kMillisecond)

HEAVIEST(pistol);
HEAVIEST(minigun);
HEAVIEST(flamer);
HEAVIEST(ricochet);
HEAVIEST(hornets);
HEAVIEST(flak);
HEAVIEST(sword);
HEAVIEST(grenade_launcher);

}  // namespace
}  // namespace gridfire
