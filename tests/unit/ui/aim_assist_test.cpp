#include "client/ui/input/aim_assist.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

class AimAssistance : public testing::Test {
 protected:
  Map map{.grid = Grid(40, 20)};
  Frame frame{
      .map = &map,
      .camera = {10.5, 10.5},
      .bodies = {{.id = entity_at(1), .state = {.kind = BodyKind::enemy, .health = 100}, .place = {20.5, 10.5}}}};
};

TEST_F(AimAssistance, BendsALittleTowardsAFoeAndAlwaysFollowsTheStick) {
  int before = degrees(-31).signed_raw();
  for (int stick = -30; stick <= 30; ++stick) {
    const int error = degrees(stick).signed_raw();
    const int left = assisted_aim(frame, degrees(stick)).signed_raw();
    EXPECT_EQ(std::abs(left) < std::abs(error), stick != 0 && std::abs(stick) < 14) << stick;
    EXPECT_LE(std::abs(error - left), degrees(4).signed_raw());
    EXPECT_GE(left, before);
    before = left;
  }
}

TEST_F(AimAssistance, GivesAwayNobodyBehindAWallAndIgnoresFriends) {
  map.grid.set({15, 10}, Ground::wall);
  EXPECT_EQ(assisted_aim(frame, degrees(6)), degrees(6));
  map.grid.set({15, 10}, Ground::grass);
  frame.bodies[0].side = Side::friendly;
  EXPECT_EQ(assisted_aim(frame, degrees(6)), degrees(6));
}

}  // namespace
}  // namespace gridfire
