#include <gmock/gmock.h>

#include "server/content/rules_file.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Rules extended(const std::string& text) { return parse_rules("version = 2\nextends = true\n" + text, "mine.toml"); }

TEST(RulesThatExtend, ChangeOnlyWhatTheyName) {
  const Rules rules = extended(
      "slots = 5\n[escalation]\ncrowd = 20\n[[weapon]]\nname = 'shotgun'\npellets = 12\n"
      "[[weapon]]\nname = 'pea'\nshootspeed = 100\ndamage = 1\nspeed = 10\nrange = 5\n");
  const Rules& usual = default_rules();
  EXPECT_EQ(rules.slots, 5);
  EXPECT_EQ(rules.escalation.crowd, 20);
  EXPECT_EQ(rules.escalation.map_stage, usual.escalation.map_stage);
  EXPECT_EQ(rules.weapons[2].pellets, 12);
  EXPECT_EQ(rules.weapons[2].damage, usual.weapons[2].damage);
  EXPECT_EQ(rules.weapons.size(), usual.weapons.size() + 1);
  EXPECT_EQ(rules.perks.size(), usual.perks.size());
}

TEST(RulesThatExtend, LetAWeaponsOwnKeyOutrankEveryWeapon) {
  const Rules rules = extended(
      "only_weapons = ['rifle', 'pistol']\n[every_weapon]\ndamage = 7\n[[weapon]]\nname = 'rifle'\nammo = 0\ndamage = "
      "9\n");
  EXPECT_EQ(std::ranges::distance(rules.player_weapons()), 2);
  EXPECT_EQ(rules.weapons[0].damage, 9);
  EXPECT_EQ(rules.weapons[1].damage, 7);
}

TEST(RulesThatExtend, NameTheLineOfAMistake) {
  for (const auto& [text, line, cause] : {std::tuple("[[weapon]]\nname = 'rifle'\ndamage = -1\n", ":5", "damage"),
                                          {"[every_weapon]\nbounces = 99\n", ":4", "bounces"},
                                          {"[every_weapon]\nbonces = 1\n", ":4", "bonces"},
                                          {"only_weapons = ['riffle']\n", ":3", "riffle"},
                                          {"only_weapons = []\n", ":3", "only_weapons"},
                                          {"ladder = ['spoon']\n", ":3", "ladder"}}) {
    EXPECT_THAT(refusal_of([&keys = text] { extended(keys); }),
                AllOf(HasSubstr(std::string("mine.toml") + line), HasSubstr(cause)));
  }
}

TEST(RulesThatExtend, AreRefusedForTooManyWeaponsBeforeAnyWorkForEach) {
  std::string weapons = "weapon = [";
  std::string names = "only_weapons = [";
  std::string every = "[every_weapon]\n";
  for (int i = 0; i < 8000; ++i) {
    weapons += fmt::format("{{name='{}'}},", i);
    names += fmt::format("'{}',", i);
    every += fmt::format("k{}=1\n", i);
  }
  EXPECT_THAT(refusal_of([&] { extended(weapons + "]\n" + every); }),
              HasSubstr(R"(:3: "weapon" may stand at most 64)"));
  EXPECT_THAT(refusal_of([&] { extended(weapons + "]\n" + names + "]\n"); }),
              HasSubstr(R"(:4: "only_weapons" may name at most 64)"));
}

TEST(RulesThatExtend, NameTheTableInWhichABuiltInKeyNoLongerFits) {
  EXPECT_THAT(refusal_of([] { extended("[[weapon]]\nname = 'rocket'\npellets = 3\n"); }),
              HasSubstr(R"(mine.toml:3: "most_in_flight" must)"));
  EXPECT_THAT(refusal_of([] { extended("only_weapons = ['rifle']\n"); }),
              HasSubstr(R"(mine.toml: in the built-in "rifle", "ammo" must be 0)"));
}

TEST(RulesThatExtend, AreNotOfVersionOne) {
  EXPECT_THAT(refusal_of([] { parse_rules("extends = true\nversion = 1\n", "mine.toml"); }),
              HasSubstr(R"(mine.toml:2: "extends" needs version = 2)"));
}

}  // namespace
}  // namespace gridfire
