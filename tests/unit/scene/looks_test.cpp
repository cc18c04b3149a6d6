#include "client/assets/looks.hpp"

#include <gtest/gtest.h>

#include <set>

#include "client/assets/cosmetics.hpp"
#include "client/assets/mode_styles.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

TEST(Looks, EveryStockWeaponHasItsOwnPicturesAndSound) {
  const Rules& rules = default_rules();
  const Looks looks(rules);
  std::set<Sprite> icons;
  std::set<Sprite> held;
  std::set<Sound> sounds;
  for (const Weapon& weapon : rules.player_weapons()) {
    const GunLook& gun = looks.gun(rules.id_of(weapon));
    EXPECT_TRUE(icons.insert(gun.icon).second && held.insert(gun.held).second && sounds.insert(gun.sound).second)
        << weapon.name.str();
  }
  EXPECT_GE(icons.size(), 24);
}

TEST(Looks, NothingInTheStockRulesNeedsAStandIn) {
  const Rules& rules = default_rules();
  const auto expect_drawn = [](std::string_view folder, const auto& things) {
    for (const auto& thing : things)
      EXPECT_TRUE(find_sprite(folder, thing.look.str())) << folder << "/" << thing.look.str();
  };
  expect_drawn("perk", rules.perks);
  expect_drawn("ability", rules.abilities);
  for (const PropKind& kind : rules.props) {
    const std::string_view look = kind.look.str();
    EXPECT_TRUE(find_sprite("prop", look) || prop_style(look).form == PropForm::player) << look;
  }
  expect_drawn("enemy", rules.enemies);
  expect_drawn("elite", rules.elites);
  for (const EnemyKind& kind : rules.enemies) {
    EXPECT_TRUE(find_sound("enemy", kind.look.str())) << kind.look.str();
    EXPECT_EQ(look_of(kind).name, kind.look.str());
  }
  for (const Weapon& weapon : rules.weapons) {
    const GunStyle style = gun_style(weapon.look.str());
    EXPECT_EQ(style.name, weapon.look.str());
    EXPECT_TRUE(style.shot.empty() || find_sprite("shot", style.shot)) << style.shot;
  }
  for (const PropKind& kind : rules.props) EXPECT_EQ(prop_style(kind.look.str()).name, kind.look.str());
}

TEST(Looks, AHostsOwnContentLooksLikeTheStockThingThatActsMostLikeIt) {
  EXPECT_EQ(icon_of(Weapon{.look = "hailstorm", .pellets = 9}), sprite_named("weapon/shotgun"));
  EXPECT_EQ(icon_of(Weapon{.look = "catapult", .path = Path::lobbed}), sprite_named("weapon/mortar"));
  Perk perk{.look = "winter"};
  perk.triggers.push_back({.effect = {.kind = EffectKind::chill}});
  EXPECT_EQ(icon_of(perk), sprite_named("perk/frostbite"));
  EnemyKind kind{.look = "rhino"};
  kind.moves.push_back({.kind = MoveKind::charge});
  EXPECT_EQ(look_of(kind).sprite, sprite_named("enemy/charger"));
}

TEST(Looks, EveryHatAndEmoteIsDrawn) {
  EXPECT_FALSE(hat_sprite(0));
  for (std::size_t hat = 1; hat < hat_names.size(); ++hat) EXPECT_TRUE(hat_sprite(hat)) << hat_names[hat];
  for (const std::string_view emote : emote_names) EXPECT_TRUE(find_sprite("emote", emote)) << emote;
}

TEST(Looks, EveryModeHasAStyleWhosePicturesAreDrawn) {
  std::set<ModeKind> modes;
  for (const ModeStyle& style : mode_styles) {
    modes.insert(style.mode);
    for (const ModePicture& picture : {style.left, style.right})
      EXPECT_EQ(region_of(sprite_named(picture.sprite)).name, picture.sprite);
  }
  EXPECT_EQ(modes.size(), mode_facts.size());
}

}  // namespace
}  // namespace gridfire
