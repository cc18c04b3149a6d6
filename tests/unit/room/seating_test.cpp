#include <gmock/gmock.h>

#include "tests/support/room_rig/room_rig.hpp"

namespace gridfire {
namespace {

class ARoomForTwo : public testing::Test, public RoomRig {
 protected:
  ARoomForTwo() {
    settings.match.player_slots = settings.bots = 2;
    settings.match.damage_scale = {};
    settings.idle_limit = 5s;
    open();
  }
};

TEST_F(ARoomForTwo, SeatsPeopleInPlaceOfBotsUntilItIsFull) {
  EXPECT_EQ(room->roster().bots(), 2);
  join({});
  EXPECT_EQ(room->roster().bots(), 1);
  join({});
  EXPECT_EQ(room->roster().bots(), 0);
  EXPECT_EQ(join({}).seat, nullptr);
}

TEST_F(ARoomForTwo, GivesATokenItsSeatBackAndClosesTheGhostThatHeldIt) {
  const Person& ghost = join({.name = "Sam"});
  join({});
  const Seat* seat = ghost.seat;
  EXPECT_EQ(join({.name = "Sam", .token = seat->token}).seat, seat);
  EXPECT_EQ(ghost.disconnect.value().why, DisconnectReason::replaced);
  EXPECT_TRUE(world().player(seat->id).alive());
}

TEST_F(ARoomForTwo, KeepsADroppedPersonsSeatForAMinute) {
  settings.idle_limit = {};
  open();
  join({});
  step_away(join({}), SeatState::dropped);
  run(59s);
  EXPECT_EQ(join({}).seat, nullptr);
  run(1s);
  EXPECT_NE(join({}).seat, nullptr);
}

TEST_F(ARoomForTwo, BenchesTheIdleUntilTheyMoveButNotWhenTheyOnlyAim) {
  Person& idler = join({});
  run(6s);
  idler.input.aim = degrees(45);
  run(200ms);
  EXPECT_EQ(idler.seat->state, SeatState::benched);
  idler.input.heading = degrees(0);
  run(200ms);
  EXPECT_EQ(idler.seat->state, SeatState::playing);
}

TEST_F(ARoomForTwo, GivesAnIdlePersonsSeatToANewcomer) {
  const Person& idler = join({});
  const Person& talker = join({});
  run(6s);
  send(talker, Say{"still here"});
  EXPECT_NE(join({}).seat, nullptr);
  EXPECT_EQ(idler.disconnect.value().why, DisconnectReason::idle);
  EXPECT_NE(talker.seat, nullptr);
}

TEST_F(ARoomForTwo, StartsWithoutOneWhoTakesMoreThanTenSecondsToLoadTheMap) {
  settings.idle_limit = {};
  settings.min_players = 2;
  open();
  join({}).seat->client->map.loaded = false;
  join({});
  run(9s);
  EXPECT_EQ(world().status.phase, Phase::waiting);
  run(2s);
  EXPECT_EQ(world().status.phase, Phase::playing);
}

}  // namespace
}  // namespace gridfire
