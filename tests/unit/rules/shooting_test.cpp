#include <gtest/gtest.h>

#include "common/map/ray.hpp"
#include "common/rules/avatar.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

class Shooting : public testing::Test {
 protected:
  std::optional<Shot> tick() { return act(avatar, input, in_flight, rules, grid).shot; }
  int shots_in(Ticks time) {
    int shots = 0;
    for (; time > Ticks{0}; --time) shots += tick() ? 1 : 0;
    return shots;
  }
  void choose(int slot) {
    input.chosen = static_cast<std::uint8_t>(slot);
    press(input.presses.choose);
    tick();
  }
  Flight launched(Vec place, Angle aim, int pellet = 0) const {
    return launch({weapon_at(1), spot_of(place), aim}, pellet, rules, grid);
  }
  Flight flown_out(Flight flight) const {
    while (!flight.ended()) fly(flight, grid);
    return flight;
  }

  Rules rules{.weapons = {{.shootspeed = Ticks{12}, .speed = tiles(1, 2), .lifetime = Ticks{36}},
                          {.shootspeed = Ticks{30}, .speed = tiles(1, 2), .lifetime = Ticks{20}, .ammo = 9}}};
  Weapon& second = rules.weapons[1];
  Grid grid{40, 40};
  const Vec middle = centre_of({20, 20});
  Avatar avatar{.runner = {.place = middle}};
  Input input;
  InFlight in_flight{};
};

TEST_F(Shooting, AHeldTriggerFiresOnceEachShootspeed) {
  input.firing = true;
  EXPECT_EQ(shots_in(10s), 50);
}

TEST_F(Shooting, TappingIsNoFasterThanHolding) {
  int shots = 0;
  for (int i = 0; i < 200; ++i) {
    press(input.presses.fire);
    shots += shots_in(Ticks{3});
  }
  EXPECT_EQ(shots, 50);
}

TEST_F(Shooting, ATapFiresOnceAndOneThatIsSlightlyEarlyIsKept) {
  press(input.presses.fire);
  EXPECT_EQ(shots_in(Ticks{8}), 1);
  press(input.presses.fire);
  EXPECT_EQ(shots_in(1s), 1);
}

TEST_F(Shooting, ATapThatIsFarTooEarlyIsForgotten) {
  press(input.presses.fire);
  tick();
  press(input.presses.fire);
  EXPECT_EQ(shots_in(1s), 0);
}

TEST_F(Shooting, AHopPressHopsOnce) {
  press(input.presses.hop);
  tick();
  EXPECT_TRUE(avatar.runner.airborne());
  shots_in(hop_period + Ticks{2});
  EXPECT_EQ(avatar.runner.hop_wait, Ticks{0});
}

TEST_F(Shooting, OnlyAWeaponWithAmmunitionCanBeChosen) {
  for (const int slot : {1, 7, 255}) choose(slot);
  EXPECT_EQ(avatar.gunner.held, 0);
  avatar.gunner.slots[1] = {weapon_at(1), 1};
  choose(1);
  EXPECT_EQ(avatar.gunner.held, 1);
}

TEST_F(Shooting, TheLastRoundBringsBackTheFirstWeapon) {
  avatar.gunner = {.held = 1, .slots = {{{}, {weapon_at(1), 1}}}};
  input.firing = true;
  EXPECT_EQ(tick()->weapon, weapon_at(1));
  EXPECT_EQ(avatar.gunner.held, 0);
}

TEST_F(Shooting, SwitchingDoesNotCutACooldownShort) {
  avatar.gunner = {.held = 1, .slots = {{{}, {weapon_at(1), 5}}}};
  input.firing = true;
  tick();
  choose(0);
  EXPECT_EQ(shots_in(second.shootspeed - Ticks{2}), 0);
  EXPECT_TRUE(tick());
}

TEST_F(Shooting, WaitsWhileTooManyBulletsAreInFlight) {
  rules.weapons[0].most_in_flight = 1;
  input.firing = true;
  in_flight[0] = 1;
  EXPECT_EQ(shots_in(1s), 0);
  in_flight[0] = 0;
  EXPECT_TRUE(tick());
}

TEST_F(Shooting, ASingleBulletStraysWithinItsSpread) {
  second.spread = degrees(10);
  int lowest = 0;
  int highest = 0;
  for (std::uint64_t roll = 0; roll < 256; ++roll) {
    const int stray = aim_shot(rules, weapon_at(1), middle, {}, roll).aim.signed_raw();
    lowest = std::min(lowest, stray);
    highest = std::max(highest, stray);
  }
  EXPECT_NEAR(lowest, -degrees(5).raw, 40);
  EXPECT_NEAR(highest, degrees(5).raw, 40);
}

TEST_F(Shooting, PelletsFanOutEvenly) {
  second.pellets = 5;
  second.spread = degrees(40);
  for (int pellet = 0; pellet < 5; ++pellet) {
    EXPECT_NEAR(launched(middle, degrees(90), pellet).heading.to_degrees(), 70 + 10 * pellet, 0.1);
  }
}

TEST_F(Shooting, ABulletLeavesFromTheShootersEdgeAndFliesItsRangeOverWater) {
  grid.set({23, 20}, Ground::water);
  const Flight flight = launched(middle, {});
  EXPECT_NEAR((flight.place - middle).x.to_double(), player_radius.to_double(), 0.02);
  EXPECT_EQ(flown_out(flight).place - flight.place, (Vec{tiles(10), {}}));
}

TEST_F(Shooting, NoBulletLeavesACellOfWallsAtAnyAngleOrSpeed) {
  grid = Drawing(".#. #.# .#.").grid;
  second.bounces = 3;
  for (const Fixed speed : {tiles(1, 2), max_bullet_speed}) {
    second.speed = speed;
    for (const Fixed at : {tiles(1) + player_radius, tiles(3, 2), tiles(2) - player_radius}) {
      for (int aim = 0; aim < Angle::turn; aim += 64) {
        ASSERT_EQ(cell_of(flown_out(launched({at, at}, wrap_angle(aim))).place), (Cell{1, 1})) << aim;
      }
    }
  }
}

TEST_F(Shooting, ABounceMirrorsTheBullet) {
  second.bounces = 1;
  for (int y = 0; y < 40; ++y) grid.set({22, y}, Ground::wall);
  const Flight start = launched(middle, degrees(45));
  const Flight end = flown_out(start);
  EXPECT_EQ(end.heading, degrees(135));
  EXPECT_EQ(end.velocity, (Vec{-start.velocity.x, start.velocity.y}));
  EXPECT_LT(end.place.x, middle.x);
}

TEST(Sight, IsBlockedAtExactlyFortyFiveDegreesBetweenWallsThatTouchAtACorner) {
  const Drawing drawing(".#. #P# .#.");
  for (const Cell corner : {Cell{0, 0}, Cell{2, 0}, Cell{0, 2}, Cell{2, 2}}) {
    EXPECT_FALSE(in_sight(drawing.grid, drawing.at('P'), centre_of(corner)));
    EXPECT_FALSE(in_sight(drawing.grid, centre_of(corner), drawing.at('P')));
  }
}

TEST_F(Shooting, ABulletStrikesWithinTheSumOfTheRadii) {
  const Sweep bullet{middle - Vec{tiles(5), {}}, middle + Vec{tiles(5), {}}};
  const auto standing = [&](Fixed off) { return Sweep{middle + Vec{{}, off}, middle + Vec{{}, off}}; };
  EXPECT_NEAR(strike(bullet, standing(tiles(49, 100)), tiles(1, 2), grid)->to_double(), 0.5, 0.001);
  EXPECT_FALSE(strike(bullet, standing(tiles(51, 100)), tiles(1, 2), grid));
}

TEST_F(Shooting, ABulletStrikesATargetThatCrossesItsPathWithinATick) {
  const Sweep bullet{middle - Vec{tiles(5), {}}, middle + Vec{tiles(5), {}}};
  EXPECT_TRUE(strike(bullet, {middle - Vec{{}, tiles(5)}, middle + Vec{{}, tiles(5)}}, tiles(1, 2), grid));
  // This one has gone by when the bullet comes.
  EXPECT_FALSE(strike(bullet, {middle, middle + Vec{{}, tiles(5)}}, tiles(1, 2), grid));
}

TEST_F(Shooting, ABulletDoesNotStrikeAWideBodyThroughAWall) {
  grid.set({21, 20}, Ground::wall);
  const Vec body = centre_of({22, 20});
  EXPECT_FALSE(strike({middle, middle + Vec{tiles(49, 100), {}}}, {body, body}, tiles(2), grid));
}

}  // namespace

}  // namespace gridfire
