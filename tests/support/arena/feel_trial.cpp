#include "tests/support/arena/feel_trial.hpp"

namespace gridfire {

FeelResult run_feel_trial(const FeelTrial& trial) {
  constexpr int players = 4;
  HostSettings settings = quiet_settings();
  settings.match.enemies = trial.enemies;
  settings.lag_compensation = trial.lag_compensation;
  std::shared_ptr<Map> map = std::make_shared<Map>(*open_map({48, 32}, 3));
  std::erase_if(map->markers, [](const Marker& marker) { return marker.kind == MarkerKind::pickup; });
  Arena arena(map, settings);
  MotionAudit audit(arena);
  for (int i = 0; i < players; ++i) {
    GuestSettings guest = trial.conditions.guest(i);
    guest.style = Style::measure;
    audit.watch(arena.add(guest));
  }
  trial.conditions.impose(arena);
  audit.run(trial.length);

  FeelResult result{.feel = arena.feel,
                    .motion = audit.errors(),
                    .late_inputs = {arena.host().counters().inputs_missed,
                                    std::chrono::floor<Ticks>(trial.length).count() * std::ssize(arena.guests)}};
  for (const Guest& guest : arena.guests) result.dropped += guest.playing() ? 0 : 1;
  result.bytes_down_per_second =
      static_cast<double>(arena.guests.front().session->report().bytes_in) / static_cast<double>(trial.length / 1s);
  return result;
}

}  // namespace gridfire
