#include "server/content/rules_file.hpp"

#include <gmock/gmock.h>

#include "common/core/error.hpp"
#include "common/rules/gunner.hpp"
#include "common/rules/movement.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

constexpr std::string_view least_rules = R"(version = 1
[[weapon]]
name = "zapper"
shootspeed = 210
damage = 20
speed = 30
range = 15
[[enemy]]
name = "chaser"
health = 40
speed = 6
wind_up = 500
bite = 10
)";

std::string edited_rules(std::string_view from, std::string_view to) {
  std::string text(least_rules);
  return text.replace(text.find(from), from.size(), to);
}

std::string rules_refusal(std::string_view text) {
  return refusal_of([&] { parse_rules(text, "my.toml"); });
}

TEST(RulesFile, GivesHumanUnitsAsTicksAndTiles) {
  const Rules rules = parse_rules(least_rules, "my.toml");
  EXPECT_EQ(rules.weapons[0].shootspeed, Ticks{13});  // Never faster than the file says.
  EXPECT_EQ(rules.weapons[0].speed, tiles(1, 2));
  EXPECT_EQ(rules.weapons[0].lifetime, Ticks{30});
  EXPECT_EQ(rules.enemies[0].behaviour, Behaviour::chaser);
  EXPECT_EQ(rules.enemies[0].wind_up, Ticks{30});
}

TEST(RulesFile, ReadsTheSameWhenSavedOnWindows) {
  std::string text = "\xef\xbb\xbf";
  for (const char letter : least_rules) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_EQ(parse_rules(text, "my.toml").weapons[0].name.str(), "zapper");
}

TEST(RulesFile, IsRefusedWithTheLineAndTheKey) {
  const std::vector<std::array<std::string_view, 3>> cases{
      {"shootspeed", "shotspeed", R"(my.toml:4: "shotspeed" is not a key of a weapon; did you mean "shootspeed"?)"},
      {"[[weapon]]", "[[weapons]]", R"(:2: "weapons" is not a key of the rules; did you mean "weapon"?)"},
      {"[[weapon]]", "[weapon]", R"(:2: "weapon" must be written [[weapon]])"},
      {"damage = 20\n", "", R"(:2: "damage" is missing from a weapon)"},
      {"210", "9000", R"(:4: "shootspeed" must be a number from 1 to 5000 (milliseconds))"},
      {"210", "0.2", R"(:4: "shootspeed" must be a number from 1)"},
      {"210", "\"210\"", R"(:4: "shootspeed" must be a number)"},
      {"210", "true", R"(:4: "shootspeed" must be a number)"},
      {"210", "nan", R"(:4: "shootspeed" must be a number)"},
      {"210", "210ms", "my.toml:4:17: "},
      {"= 20", "= 20.5", R"(:5: "damage" must be a whole number)"},
      {"= 15", "= 500", R"(:7: "range" is too far: at this speed a bullet flies at most 127 tiles)"},
      {"= 15", "= 15\nammo = 5", R"(:8: "ammo" must be 0 for the first weapon)"},
      {"= 15", "= 15\npellets = 5\nmost_in_flight = 2", R"(:9: "most_in_flight" must be 0, or leave room)"},
      {"= 15", "= 15\nlook = \"laser\"", R"(:8: "look" must be one of pistol, machine_gun)"},
      {"zapper", "health", R"(:3: "name" cannot be health or ammo)"},
      {"zapper", "\\u001b[31m", R"(:3: "name" must be plain text)"},
      {"chaser", "wolf", R"(:8: "behaviour" must be one of wanderer, chaser)"},
      {"chaser", "gunner", R"(:8: "gun" is missing from an enemy)"},
      {"bite = 10", "", R"(:8: "bite" must be at least 1 for a chaser)"},
      {"bite = 10", "bite = 10\n[[enemy]]\nname = \"chaser\"", R"(:15: "name" must be new)"},
      {"version = 1", "version = 3\nnovelty = 1", R"(:1: "version" must be 1)"},
      {"version = 1", "enemies_return = \"yes\"", R"(:1: "enemies_return" must be true or false)"},
      {least_rules, "", R"(:1: "weapon" is missing)"},
  };
  for (const auto& [from, to, refusal] : cases) EXPECT_THAT(rules_refusal(edited_rules(from, to)), HasSubstr(refusal));
}

TEST(RulesFile, IsRefusedPastItsLimits) {
  std::string many;
  for (int i = 0; i <= max_player_weapons; ++i) many += "[[weapon]]\n";
  EXPECT_THAT(rules_refusal(many), HasSubstr(R"(:65: "weapon" may stand at most 64 times)"));
  EXPECT_THAT(rules_refusal("a = " + std::string(5000, '[')), HasSubstr("my.toml:1:"));
  EXPECT_THAT(rules_refusal(std::string(5000, '.')), HasSubstr("full stops"));
}

TEST(BuiltInRules, KeepEnemiesGunsFromPlayers) {
  const Rules& rules = default_rules();
  for (int kind = 0; kind < std::ssize(rules.enemies); ++kind) {
    const EnemyKind& enemy = rules.enemies[kind];
    if (!enemy.gun) continue;
    EXPECT_TRUE(rules.weapon(*enemy.gun).for_enemies);
    EXPECT_EQ(rules.weapon(*enemy.gun).muzzle, enemy.radius);
    EXPECT_EQ(rules.enemy_with(*enemy.gun), kind);
  }
}

TEST(BuiltInRules, HaveSixWeaponsAndFiveEnemiesThatAllLookDifferent) {
  const Rules& rules = default_rules();
  ASSERT_GE(rules.weapons.size(), 6U);
  ASSERT_GE(rules.enemies.size(), 5U);
  for (int slot = 0; slot < 6; ++slot) EXPECT_EQ(rules.weapons[slot].look.str(), first_looks[slot]);
  for (int kind = 0; kind < 5; ++kind) EXPECT_EQ(rules.enemies[kind].behaviour, static_cast<Behaviour>(kind));
}

TEST(BuiltInRules, HaveNoWeaponThatKillsInOneShotOrIsOutrun) {
  for (const Weapon& weapon : default_rules().player_weapons()) {
    EXPECT_LT(weapon.damage * weapon.pellets, full_health) << weapon.name.str();
    EXPECT_GT(weapon.speed, run_speed) << weapon.name.str();
  }
}

}  // namespace

}  // namespace gridfire
