// Bots use what a player has, and answer each enemy as its description says.

#include <set>

#include "tests/support/builds.hpp"
#include "tests/unit/pilot/outing.hpp"

namespace gridfire {
namespace {

/// Makes the c and the d of a picture enemies of these kinds.
Outing::Change against(std::string c, std::string d = "chaser") {
  return [c = std::move(c), d = std::move(d)](MatchSetup& setup) {
    Map map = *setup.map;
    for (Marker& marker : map.markers) {
      if (marker.kind == MarkerKind::enemy) marker.name = marker.name == "chaser" ? c : d;
    }
    setup.map = std::make_shared<Map>(map);
    setup.rules.abilities.clear();
  };
}

TEST(ABot, BeatsEveryEnemyAloneWithThePistol) {
  for (const EnemyKind& kind : default_rules().enemies) {
    if (kind.boss || kind.lifespan > Ticks{0}) continue;
    const std::string name(kind.name.str());
    Outing outing(field_round("......B.........c...", 6), ModeKind::campaign, Level::normal, 1, against(name));
    EXPECT_TRUE(outing.until([&] { return outing.match.status().winner == Team::blue; }, 25s)) << name;
  }
}

TEST(ABot, StepsOutOfMostAttacksThatWouldHitAPlayerWhoStands) {
  for (const std::string name : {"gunner", "charger", "mortar", "sniper", "burrower", "grabber"}) {
    Outing outing(field_round("..........B.....c...", 6), ModeKind::campaign, Level::normal, 1, [&](MatchSetup& setup) {
      against(name)(setup);
      setup.rules.weapons[0].damage = 0;
      setup.settings.damage_scale = tiles(1, 100);
    });
    const World& world = outing.match.world();
    std::set<int> attacks_that_hit;
    const auto watch = [&] {
      for (const WorldEvent& event : world.events) {
        if (std::holds_alternative<HitTaken>(event.event.what)) attacks_that_hit.insert(world.enemies[0].attacks);
      }
      return world.enemies[0].attacks == 20;
    };
    ASSERT_TRUE(outing.until(watch, 3min)) << name;
    EXPECT_LT(attacks_that_hit.size(), 10U) << name;
  }
}

TEST(ABot, KillsAHealerOrANestBeforeANearerWanderer) {
  for (const std::string name : {"healer", "nest"}) {
    Outing outing("~~~~~d~~~~ B~~~~~~~~~ ~~~~~~~c~~", ModeKind::campaign, Level::normal, 1, against(name, "wanderer"));
    const World& world = outing.match.world();
    const auto is_hurt = [](const Enemy& enemy) { return enemy.health < enemy.most_health; };
    ASSERT_TRUE(outing.until([&] { return std::ranges::any_of(world.enemies, is_hurt); }));
    EXPECT_EQ(world.kind_of(*std::ranges::find_if(world.enemies, is_hurt)).name.str(), name);
  }
}

TEST(ABot, ShootsTheGrabberThatHoldsAFriend) {
  Outing outing("c..P..........B.", ModeKind::campaign, Level::normal, 1, [](MatchSetup& setup) {
    against("grabber")(setup);
    setup.rules.enemies[position_named(setup.rules.enemies, "grabber")].health = 10'000;
  });
  ASSERT_TRUE(outing.until([&] { return outing.person().avatar.grip > 0; }));
  EXPECT_TRUE(outing.until([&] { return outing.person().avatar.grip == 0; }, 2s));
}

TEST(ABot, DealsDamageWithEveryWeapon) {
  for (const Weapon& weapon : default_rules().player_weapons()) {
    Outing outing(field_round("......B.........c...", 6), ModeKind::campaign, Level::normal, 1, against("splitter"));
    const WeaponId id = default_rules().id_of(weapon);
    const Gunner gunner{.held = 1, .slots = {{{}, {id, static_cast<std::int16_t>(std::max(weapon.ammo, 1))}}}};
    outing.match.apply(Enter{.player = entity_at(1), .bot = true, .gunner = gunner, .place = outing.drawing.at('B')});
    EXPECT_TRUE(outing.until([&] { return outing.match.world().tally.damage_by_weapon[index_of(id)] > 0; }, 10s))
        << weapon.name.str();
  }
}

TEST(ABot, UsesEveryAbilityAndTakesItsCardsAtOnce) {
  for (const Ability& ability : default_rules().abilities) {
    Outing outing(field_round("..........B.........", 6), ModeKind::horde, Level::normal, 1, [&](MatchSetup& setup) {
      setup.rules.abilities = {ability};
      setup.rules.starting_perks = 2;
      // The bot cannot win, and is worn down by small steps, so that a cause for each ability is sure to come.
      for (EnemyKind& kind : setup.rules.enemies) kind.health = 10'000;
    });
    outing.wait(1s);
    EXPECT_EQ(outing.bot().avatar.build.perks.size(), 2U);
    EXPECT_EQ(outing.match.world().tally.abilities_used[0], 0) << "there is no cause yet for " << ability.name.str();
    EXPECT_TRUE(outing.until([&] { return outing.match.world().tally.abilities_used[0] > 0; }, 5min))
        << ability.name.str();
  }
}

}  // namespace
}  // namespace gridfire
