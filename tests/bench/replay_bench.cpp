// What it costs to record a crowd, and to seek in its replay.

#include <benchmark/benchmark.h>

#include "client/session/playback.hpp"
#include "common/protocol/bundle.hpp"
#include "server/recording/recorder.hpp"
#include "tests/support/crowd/crowd.hpp"

namespace gridfire {
namespace {

constexpr int recorded_seconds = 10;

/// Times only the recorder's part of each tick.
void replay_record(benchmark::State& state, const CrowdPlan& plan, Bytes* file) {
  Crowd crowd(plan);
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) crowd.step();
  const World& world = crowd.match.world();
  Recorder recorder([&](ByteView bytes) { file->insert(file->end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
  recorder.started({.rules = world.rules, .settings = world.settings, .start = world.now}, pack_bundle(*world.map));
  const std::size_t before = file->size();
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    crowd.step();
    state.ResumeTiming();
    recorder.stepped(crowd.match, crowd.inputs());
  }
  state.counters["bytes_a_second"] = static_cast<double>(file->size() - before) / recorded_seconds;
}

void replay_seek_in(benchmark::State& state, const Bytes* file) {
  if (file->empty()) return state.SkipWithError("replay_record must run first");
  Playback playback(*file, {});
  Random random;
  for ([[maybe_unused]] const auto iteration : state) {
    playback.seek(playback.length() * random.below(10'000) / 10'000);
    benchmark::DoNotOptimize(playback.frame().bodies.size());
  }
}

}  // namespace
}  // namespace gridfire

int main(int count, char** words) {
  using namespace gridfire;
  benchmark::Initialize(&count, words);
  std::array<Bytes, 2> files;
  const std::array plans{CrowdPlan{.size = {64, 48}, .players = 16},
                         CrowdPlan{.size = {512, 512}, .players = 1000, .enemies = 10'000}};
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const std::string players = std::to_string(plans[i].players);
    benchmark::RegisterBenchmark(("replay_record/" + players).c_str(), replay_record, plans[i], &files[i])
        ->Iterations(std::int64_t{recorded_seconds} * ticks_per_second)
        ->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark(("replay_seek/" + players).c_str(), replay_seek_in, &files[i])
        ->Iterations(50)
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}
