// What a frame costs. Starts its own X server, so it draws with Mesa's software renderer.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include "client/scene/scene.hpp"
#include "client/ui/menus/match_screen.hpp"
#include "server/sim/perks.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/staged_battle.hpp"
#include "tests/support/staging/test_platform.hpp"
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

struct Desk : TestPlatform {
  Desk() : TestPlatform({1280, 720}) {}

  Scene scene{sprites, audio};
};

/// The world alone. Without `rendered`, draw calls are counted and dropped, which leaves our own work and SFML's.
void draw_world(benchmark::State& state, bool rendered) {
  Desk desk;
  const HudState hud_state;
  StagedBattle battle(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)),
                      static_cast<int>(state.range(2)), static_cast<Theme>(state.range(3)));
  state.SetLabel(std::string(theme_names[state.range(3)]));
  draw_calls().reach_driver = rendered;
  const auto draw = [&] {
    draw_calls().count = 0;
    desk.scene.draw(*desk.window, battle.next_frame(), hud_state, StagedBattle::frame_time);
    if (rendered) desk.window->present();
  };
  for (int frame = 0; frame < 120; ++frame) draw();

  int most_calls = 0;
  std::int64_t allocations = 0;
  while (state.KeepRunning()) {
    allocations += allocations_of(draw);
    most_calls = std::max(most_calls, draw_calls().count);
  }
  state.counters["most_draw_calls"] = most_calls;
  state.counters["allocations"] = static_cast<double>(allocations);
  if (rendered) state.counters["frames"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}

/// 256 players. Bullets are slow, and pass through bodies, so that about 500 are in the air.
HostSettings full_room() {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 256;
  settings.rules.weapons[0].radius = {};
  settings.rules.weapons[0].pierce = max_pierce;
  settings.rules.weapons[0].speed = tiles(7, 50);
  return settings;
}

/// 32 players with the heaviest build, among enemies that come back as fast as they die.
HostSettings heaviest_builds(std::string_view weapon) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = ModeKind::horde;
  settings.match.player_slots = 32;
  settings.match.enemies = 150;
  settings.match.damage_scale = tiles(1);
  give_everyone_the_heaviest_build(settings.rules, weapon);
  return settings;
}

/// All of a client but its socket and its window's events, on a full server whose players all run and fire.
class CrowdedClient {
 public:
  CrowdedClient(const HostSettings& settings, Cell size) : arena_(open_map(size), settings) {
    arena_.nonces.close();
    for (int i = 1; i < settings.match.player_slots; ++i)
      arena_.add({.session = {.name = fmt::format("Player {}", i)}, .style = Style::roam});
    arena_.to_others = [this](const Route& route, ByteView datagram) { down_.send(route, datagram, arena_.now()); };
    screen_.take({.button = "Left click"}, arena_.now());
  }

  /// The server's tick, and the other players' frames.
  void run_the_rest() {
    up_.deliver(arena_.now(),
                [&](const Route& route, ByteView bytes) { arena_.host().receive(route, bytes, arena_.now()); });
    arena_.run(std::chrono::ceil<Duration>(Ticks{1}));
  }

  /// Null until it has joined.
  const Frame* run_session() {
    const Instant now = arena_.now();
    const Vec2 way = facing_at(seconds_in(now.time_since_epoch() % 6283ms));
    screen_.take({.kind = InputEvent::Kind::move_stick, .at = way}, now);
    screen_.take({.kind = InputEvent::Kind::pointer, .at = Vec2(640, 360) - way * 200.F}, now);
    down_.deliver(now, [&](const Route&, ByteView datagram) { session_.receive(datagram, now); });
    session_.update(screen_.input({}, desk_.window->size(), now), now);
    return session_.stage() == Stage::playing && session_.report().snapshots > 0 ? &session_.frame() : nullptr;
  }

  void draw_world(const Frame& frame) {
    desk_.scene.draw(*desk_.window, frame, session_.hud_state(), StagedBattle::frame_time);
  }

  void draw_hud(const Frame& frame) {
    gui_.begin(arena_.now());
    screen_.draw(frame, desk_.window->size());
    gui_.end();
  }

 private:
  Arena arena_;
  FaultyLink up_;
  FaultyLink down_;
  Session session_{
      {.name = "Measured"},
      {.send = [this](ByteView datagram) { up_.send({.remote = Address::loopback()}, datagram, arena_.now()); },
       .entropy = arena_.entropy()},
      arena_.now()};
  Desk desk_;
  Canvas canvas_{desk_.sprites, *desk_.window};
  Gui gui_{canvas_, desk_.audio, {}};
  Preferences preferences_;
  Progress progress_;
  MatchScreen screen_{gui_, session_, preferences_, progress_, nullptr};
};

/// The session, the world and the HUD, without the driver. The rest of the match runs between frames, untimed, so each
/// frame starts with cold caches.
void whole_frame(benchmark::State& state, const HostSettings& settings, Cell size) {
  draw_calls().reach_driver = false;
  CrowdedClient client(settings, size);
  // Its cards are taken for it, once the time to choose is up.
  const Ticks warm_up = settings.rules.starting_perks > 0 ? choosing_time + 1s : Ticks{4s};
  for (int drawn = 0; drawn < warm_up.count();) {
    client.run_the_rest();
    if (const Frame* frame = client.run_session()) {
      client.draw_world(*frame);
      client.draw_hud(*frame);
      ++drawn;
    }
  }

  const auto note = [&](const std::string& name, auto amount, benchmark::Counter::Flags flags = {}) {
    state.counters[name] = {state.counters[name] + static_cast<double>(amount), flags};
  };
  Duration total{};
  std::vector<Duration> totals;
  const auto part = [&](const std::string& name, const auto& work) {
    draw_calls().count = 0;
    const auto start = std::chrono::steady_clock::now();
    const std::int64_t allocations = allocations_of(work);
    const Duration taken = std::chrono::steady_clock::now() - start;
    total += taken;
    note(name + "_us", taken / 1.0us, benchmark::Counter::kAvgIterations);
    note(name + "_allocations", allocations);
    if (draw_calls().count == 0) return;
    benchmark::Counter& most_calls = state.counters[name + "_most_draw_calls"];
    most_calls = std::max<double>(most_calls, draw_calls().count);
  };
  while (state.KeepRunning()) {
    client.run_the_rest();
    const Frame* frame = nullptr;
    part("session", [&] { frame = client.run_session(); });
    if (frame == nullptr) return state.SkipWithError("The client was dropped.");
    part("world", [&] { client.draw_world(*frame); });
    part("hud", [&] { client.draw_hud(*frame); });
    totals.push_back(std::exchange(total, {}));
    state.SetIterationTime(std::chrono::duration<double>(totals.back()).count());
    note("bodies", frame->bodies.size(), benchmark::Counter::kAvgIterations);
    note("bullets", frame->bullets.size(), benchmark::Counter::kAvgIterations);
  }
  std::ranges::sort(totals);
  state.counters["p99_ms"] = std::chrono::duration<double, std::milli>(totals[totals.size() * 99 / 100]).count();
}

#define WHOLE_FRAME(name, ...) \
  BENCHMARK_CAPTURE(whole_frame, name, __VA_ARGS__)->Iterations(600)->UseManualTime()->Unit(benchmark::kMillisecond)

WHOLE_FRAME(full_room, full_room(), Cell{22, 12});
WHOLE_FRAME(heaviest_minigun, heaviest_builds("minigun"), Cell{64, 48});
WHOLE_FRAME(heaviest_hornets, heaviest_builds("hornets"), Cell{64, 48});

benchmark::internal::Benchmark* measure(const char* name, bool rendered) {
  return benchmark::RegisterBenchmark(name, draw_world, rendered)
      ->ArgNames({"map", "bodies", "bullets", "theme"})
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
  gridfire::use_virtual_display();
  // The crypt has the most lights. A crowded frame fills the scene's budget of them, which is 128.
  gridfire::measure("own_work", false)->ArgsProduct({{64, 4096}, {256}, {500}, {0, 2}})->Iterations(2160);
  gridfire::measure("software_rendering", true)
      ->ArgsProduct({{64}, {16}, {24}, {0, 1, 2, 3}})
      ->Iterations(540)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
  benchmark::RunSpecifiedBenchmarks();
}
