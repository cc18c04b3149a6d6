// What sound costs: at launch, when a piece is first played, and for each second that it plays.
#include <benchmark/benchmark.h>

#include "client/audio/soundtrack.hpp"

namespace gridfire {
namespace {

void synthesise_all_clips(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(SoundBank());
}

void read_score(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(shipped_score("boss"));
}

/// Every layer plays, with a theme's ambience and the tails of ten shots a second.
void second_of_sound(benchmark::State& state, std::string_view piece, std::string_view theme) {
  const SoundBank bank;
  const Score score = shipped_score(piece);
  Soundtrack soundtrack(bank);
  soundtrack.follow({.score = &score, .danger = DangerLevel::peril, .ambience = find_ambience(theme)});
  std::vector<std::int16_t> tenth(2 * samples_per_second / 10);
  while (state.KeepRunning()) {
    for (int shot = 0; shot < 10; ++shot) {
      soundtrack.excite(Sound::pistol, 1, 1);
      soundtrack.render(tenth);
    }
    benchmark::DoNotOptimize(tenth);
  }
}

BENCHMARK(synthesise_all_clips)->Unit(benchmark::kMillisecond);
BENCHMARK(read_score)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(second_of_sound, menu, "menu", "")->Unit(benchmark::kMillisecond)->Iterations(60);
BENCHMARK_CAPTURE(second_of_sound, glacier, "glacier", "glacier")->Unit(benchmark::kMillisecond)->Iterations(60);
BENCHMARK_CAPTURE(second_of_sound, boss, "boss", "crypt")->Unit(benchmark::kMillisecond)->Iterations(60);

}  // namespace
}  // namespace gridfire
