#include "server/sim/simulation_version.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/protocol/bundle.hpp"
#include "common/replay/codes.hpp"
#include "server/content/rules_file.hpp"
#include "tests/unit/replay/recording.hpp"

namespace gridfire {
namespace {

/// Plays each mode with random inputs. The map and the rules are fixtures and there are no bots, because a replay
/// holds those, so only a change to the simulation itself changes the result.
std::uint64_t fingerprint_of_the_simulation() {
  const auto map = std::make_shared<Map>(unpack_bundle(released_file("painted.gfmap")));
  const Rules rules = parse_rules(text_of(released_file("rules.toml")), "rules.toml");
  Random random;
  std::uint64_t fingerprint = 0;
  for (const ModeKind mode : stored_modes) {
    std::vector<Input> inputs(12);
    Match match({.map = map, .rules = rules, .settings = {.mode = mode, .enemies = 8, .player_slots = 12, .seed = 1}});
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) match.apply(Enter{.player = entity_at(slot)});
    for (int tick = 0; tick < 120 * ticks_per_second; ++tick) {
      Input& input = inputs[random.below(12)];
      input.heading = wrap_angle(random.below(Angle::turn));
      input.aim = wrap_angle(random.below(Angle::turn));
      input.firing = random.percent(70);
      input.lag = Lag(random.below(40));
      input.chosen = static_cast<std::uint8_t>(random.below(6));
      if (random.percent(20)) press(input.presses.hop);
      if (random.percent(10)) press(input.presses.choose);
      if (tick == 500 || tick == 600) match.apply(Suspend{entity_at(1), tick == 500});
      if (tick == 700 || tick == 800) match.apply(Spectate{entity_at(2), tick == 700});
      if (tick == 900) match.apply(Leave{entity_at(3)});
      match.step(inputs);
      fingerprint = scramble(fingerprint + match.state_hash());
    }
  }
  return fingerprint;
}

TEST(TheSimulation, ChangesOnlyAlongWithItsVersion) {
  const std::map<int, std::uint64_t> fingerprints{
      {2, 0x90d1b2641b12068},  {3, 0x1709f9a11575a6c2}, {4, 0x3f65f2576e5cd004},
      {5, 0xb6f10c60c01b24b0}, {6, 0xb8dabe8664340dd5}, {7, 0xb8dabe8664340dd5},
  };
  const std::uint64_t fingerprint = fingerprint_of_the_simulation();
  EXPECT_TRUE(*fingerprints.rbegin() == decltype(fingerprints)::value_type(simulation_version, fingerprint))
      << fmt::format(
             "The simulation has changed, so replays of the last one would be reported as altered. If you meant "
             "that, set simulation_version to {0} in server/sim/simulation_version.hpp, and add {{{0}, {1:#x}}} to "
             "this list.",
             fingerprints.rbegin()->first + 1, fingerprint);
}

}  // namespace
}  // namespace gridfire
