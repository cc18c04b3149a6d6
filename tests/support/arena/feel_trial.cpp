#include "tests/support/arena/feel_trial.hpp"

#include "tests/support/builds.hpp"

namespace gridfire {
namespace {

void add_full_builds(Rules& rules) {
  give_everyone(rules, {"swift", "trigger_finger", "twin_shot", "drill", "big_bore", "rubber", "splinter", "tail_gun",
                        "long_jump", "frostbite"});
  rules.abilities = {rules.abilities[position_named(rules.abilities, "dash")]};
  rules.weapons[0].triggers.push_back(
      {.chance = 10, .effect = {.kind = EffectKind::pull, .speed = tiles(1, 5), .time = Ticks{12}}});
}

}  // namespace

FeelResult run_feel_trial(const FeelTrial& trial) {
  constexpr int players = 4;
  HostSettings settings = quiet_settings();
  settings.match.enemies = trial.enemies;
  settings.lag_compensation = trial.lag_compensation;
  if (trial.full_builds) add_full_builds(settings.rules);
  std::shared_ptr<Map> map = std::make_shared<Map>(*open_map({48, 32}, 3));
  std::erase_if(map->markers, [](const Marker& marker) { return marker.kind == MarkerKind::pickup; });
  Arena arena(map, settings);
  MotionAudit audit(arena);
  for (int i = 0; i < players; ++i) {
    GuestSettings guest = trial.conditions.guest(i);
    guest.style = Style::measure;
    Guest& added = arena.add(guest);
    added.autoplayer->acrobatic = trial.full_builds;
    audit.watch(added);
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
