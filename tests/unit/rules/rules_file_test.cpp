#include "server/content/rules_file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "common/core/error.hpp"
#include "common/rules/body.hpp"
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
  EXPECT_EQ(rules.enemies[0].moves[0].kind, MoveKind::bite);
  EXPECT_EQ(rules.enemies[0].moves[0].wind_up, Ticks{30});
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

/// Returns why the least rules, in version 2 and with `more` from line 14 on, are refused.
std::string refusal_with(std::string_view more) {
  return rules_refusal(edited_rules("version = 1", "version = 2") + std::string(more));
}

std::string shot_that_fires(std::string_view name, std::string_view next) {
  return fmt::format(
      "[[shot]]\nname = '{}'\ndamage = 1\nspeed = 9\nrange = 1\non.end = {{ do = 'shoot', shot = '{}' }}\n", name,
      next);
}

TEST(ATrigger, IsRefusedWithTheLineAndTheKey) {
  const std::vector<std::array<std::string_view, 2>> cases{
      {"on.kil = { do = 'heal' }", R"(:16: "kil" is not a key of the moments of perk odd (fire, hit,)"},
      {"on.touch = { do = 'heal' }", R"(:16: "touch" is not a key of the moments)"},
      {"on.kill = { do = 'boom' }", R"(:16: "do" must be one of blast, arc)"},
      {"on.kill = { amount = 1 }", R"(:16: "do" must be one of blast, arc)"},
      {"on.kill = 'heal'", R"(:16: "kill" must be { do = ... }, or a list of those)"},
      {"on.kill = { do = 'heal', amont = 1 }",
       R"(:16: "amont" is not a key of the effect heal; did you mean "amount"?)"},
      {"on.kill = { do = 'blast', damage = 1 }", R"(:16: "radius" is missing from the effect blast)"},
      {"on.hit = { do = 'blast', radius = 13 }", R"(:16: "radius" must be a number from 0.25 to 12 (tiles))"},
      {"on.hit = { do = 'heal', if = 'wet' }", R"(:16: "if" must be one of always, missed)"},
      {"on.pulse = { do = 'heal' }", R"(:16: "every" is missing)"},
      {"on.hit = { do = 'spawn', enemy = 'chasr' }",
       R"(:16: "enemy" must be the name of a [[enemy]]; did you mean "chaser"?)"},
      {"on.hit = { do = 'shoot', shot = 'zapper' }", R"(:16: "shot" must be the name of a [[shot]])"},
      {"speed = 500", R"(:16: "speed" must be a number from -60 to 80)"},
      {"stacks = 2", R"(:15: "name" is a perk that does nothing)"},
  };
  for (const auto& [line, refusal] : cases) {
    EXPECT_THAT(refusal_with("[[perk]]\nname = 'odd'\n" + std::string(line)), HasSubstr(refusal));
  }
}

TEST(AChain, IsRefusedAtTheLineThatMakesItEndlessOrTooLong) {
  EXPECT_THAT(refusal_with(shot_that_fires("a", "a")), HasSubstr(R"(:19: "shot" makes a chain that is endless)"));
  EXPECT_THAT(refusal_with(shot_that_fires("a", "b") + shot_that_fires("b", "a")),
              HasSubstr(R"(:25: "shot" makes a chain)"));
  EXPECT_THAT(refusal_with("on.broken = { do = 'spawn', enemy = 'chaser' }"),
              HasSubstr(R"(:14: "enemy" makes a chain)"));

  const std::string last = "[[shot]]\nname = '0'\ndamage = 1\nspeed = 9\nrange = 1\n";
  std::string chain;
  for (int i = 1; i <= max_chain; ++i) chain += shot_that_fires(std::to_string(i), std::to_string(i - 1));
  EXPECT_NO_THROW(parse_rules(std::string(least_rules) + chain + last, "my.toml"));
  EXPECT_THAT(refusal_with(chain + shot_that_fires("5", "4") + last), HasSubstr(R"(:43: "shot" makes a chain)"));
}

std::string wordy_perk(int number) {
  return fmt::format(
      "[[perk]]\nname = '{0:w<24}'\nlook = '{0:x<24}'\ndescription = '{0:y<72}'\nspeed = 1\n"
      "on.hit = {{ do = 'burn', damage = 1, time = 100, radius = 1 }}\n",
      number);
}

/// Adds tables to `text` for as long as it is accepted, and returns the first that is too much.
std::string fill_up(std::string& text, std::string (*table_of)(int)) {
  int number = 0;
  while (rules_refusal(text + table_of(number)) == "accepted") text += table_of(number++);
  return table_of(number);
}

TEST(RulesFile, IsRefusedAtTheTableWithWhichItIsTooLargeToSend) {
  std::string text = std::string(least_rules) + "[[thing]]\nname = 'a'\n";
  const std::string too_much = fill_up(text, wordy_perk);
  const auto line = std::ranges::count(text, '\n') + 1;
  EXPECT_THAT(rules_refusal(text + too_much + wordy_perk(998) + wordy_perk(999)),
              HasSubstr(fmt::format("my.toml:{}: with this perk the rules pass the 16000 bytes", line)));
}

TEST(RulesFile, IsRefusedWithoutALineIfABuiltInTableMakesItTooLarge) {
  std::string text(least_rules);
  const std::string too_much = fill_up(text, wordy_perk);
  EXPECT_THAT(rules_refusal(text + too_much), HasSubstr("my.toml: in all, the rules pass"));
}

TEST(RulesFile, IsRefusedIfItsLadderMakesItTooLarge) {
  std::string text = "ladder = [";
  for (int rung = 0; rung < max_rungs; ++rung) text += "'b',";
  text += "]\n" + std::string(least_rules) + "[[thing]]\nname = 'a'\n";
  text += "[[weapon]]\nname = 'b'\nshootspeed = 100\ndamage = 1\nspeed = 9\nrange = 1\n";
  fill_up(text, wordy_perk);
  // Each of these takes fewer bytes than the ladder, which is read last.
  const std::string too_much =
      fill_up(text, [](int number) { return fmt::format("[[thing]]\nname = 't{}'\n", number); });
  EXPECT_THAT(rules_refusal(text + too_much), HasSubstr("my.toml: in all, the rules pass"));
}

TEST(RulesOfVersionOne, HaveEightSlotsAndNoneOfWhatCameLater) {
  const Rules rules = read_rules_file(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/rules.toml");
  EXPECT_EQ(std::tuple(rules.slots, rules.recovery, rules.tier_bonus, rules.crawling), std::tuple(8, 100, 0, false));
  EXPECT_TRUE(rules.perks.empty() && rules.abilities.empty() && rules.props.empty());
  for (int slot = 0; const Weapon& weapon : rules.player_weapons()) {
    EXPECT_EQ(slot_for(Gunner{}, rules.id_of(weapon), rules), slot++) << weapon.name.str();
  }
  EXPECT_EQ(parse_rules(edited_rules("zapper", "sword"), "my.toml").weapons[0].look.str(), "pistol");
}

TEST(BuiltInRules, DescribeEachWeaponPerkAndAbilityAndGiveItALookOfItsOwn) {
  const Rules& rules = default_rules();
  const auto count_looks = [](auto&& entries) {
    std::set<std::string_view> looks;
    for (const auto& entry : entries) {
      EXPECT_FALSE(entry.description.empty()) << entry.name.str();
      looks.insert(entry.look.str());
    }
    return looks.size();
  };
  EXPECT_EQ(count_looks(rules.player_weapons()), 24U);
  EXPECT_EQ(count_looks(rules.perks), 48U);
  EXPECT_EQ(count_looks(rules.abilities), 6U);
  EXPECT_GE(std::ranges::count_if(rules.perks, [](const Perk& perk) { return !perk.triggers.empty(); }), 24);
}

TEST(BuiltInRules, KeepEnemiesGunsFromPlayers) {
  const Rules& rules = default_rules();
  for (int kind = 0; kind < std::ssize(rules.enemies); ++kind) {
    const EnemyKind& enemy = rules.enemies[kind];
    if (!enemy.gun()) continue;
    EXPECT_TRUE(rules.weapon(*enemy.gun()).for_enemies);
    EXPECT_EQ(rules.weapon(*enemy.gun()).muzzle, enemy.radius);
    EXPECT_EQ(rules.enemy_with(*enemy.gun()), kind);
  }
}

TEST(BuiltInRules, HaveSixWeaponsAndFiveEnemiesThatAllLookDifferent) {
  const Rules& rules = default_rules();
  ASSERT_GE(rules.weapons.size(), 6U);
  ASSERT_GE(rules.enemies.size(), 5U);
  for (int slot = 0; slot < 6; ++slot) EXPECT_EQ(rules.weapons[slot].look.str(), first_looks[slot]);
  for (int kind = 0; kind < 5; ++kind) EXPECT_EQ(rules.enemies[kind].look.str(), first_enemy_looks[kind]);
}

TEST(BuiltInRules, HaveNoWeaponThatKillsInOneShotOrIsOutrun) {
  for (const Weapon& weapon : default_rules().player_weapons()) {
    EXPECT_LT(weapon.damage * weapon.pellets, full_health) << weapon.name.str();
    EXPECT_GT(weapon.speed, run_speed) << weapon.name.str();
  }
}

TEST(RulesFile, LimitsSpeedsToWholeNumbers) {
  const auto charging_at = [](int speed) {
    return refusal_with(
        fmt::format("[[enemy]]\nname = 'ram'\nhealth = 1\nspeed = 1\n"
                    "move = [{{ do = 'charge', wind_up = 100, damage = 1, reach = 5, speed = {} }}]\n",
                    speed));
  };
  EXPECT_EQ(charging_at(24), "accepted");
  EXPECT_THAT(charging_at(25), HasSubstr("from 1 to 24 (tiles a second)"));
  EXPECT_EQ(refusal_with("[[thing]]\nname = 'belt'\ncarry = 6\n"), "accepted");
}

}  // namespace

}  // namespace gridfire
