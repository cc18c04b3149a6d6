#include "tests/support/arena/feel_trial.hpp"

#include "tests/support/arena/arena.hpp"

namespace gridfire {

FeelResult run_feel_trial(const FeelTrial& trial) {
  constexpr int players = 4;
  HostSettings settings = quiet_settings();
  settings.match.enemies = trial.enemies;
  settings.lag_compensation = trial.lag_compensation;
  std::shared_ptr<Map> map = std::make_shared<Map>(*open_map({48, 32}, 3));
  std::erase_if(map->markers, [](const Marker& marker) { return marker.kind == MarkerKind::pickup; });
  Arena arena(map, settings);
  arena.sleeps_through_ticks = true;
  for (int i = 0; i < players; ++i) {
    arena.add({.style = Style::measure,
               .link = trial.link.each_way(),
               .frames_per_second = trial.frames_per_second + 0.01 * i,
               .clock_rate = 1 + (i - 1.5) * 1e-4});
  }
  arena.run(trial.length);

  FeelResult result{.feel = arena.feel};
  for (const Guest& guest : arena.guests) result.dropped += guest.playing() ? 0 : 1;
  result.bytes_down_per_second =
      static_cast<double>(arena.host().counters().bytes_out) / players / static_cast<double>(trial.length / 1s);
  return result;
}

}  // namespace gridfire
