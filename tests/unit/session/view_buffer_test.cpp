#include <gtest/gtest.h>

#include "tests/unit/session/stage.hpp"

namespace gridfire {
namespace {

/// How far the rival is drawn from where it is on tick 0.
double way_at(const ViewBuffer& views, double ticks) {
  return views.place_at(the_rival, time_at(ticks)).value().x - views.place_at(the_rival, time_at(0)).value().x;
}

/// The rival runs an eighth of a tile on each tick.
ViewBuffer views_of_a_run(std::initializer_list<int> ticks) {
  ViewBuffer views;
  for (const int tick : ticks) views.store({tick_at(tick), {player_at(the_rival, 5 + tick / 8.0, 5)}});
  return views;
}

TEST(ABody, IsDrawnBetweenTheViewsThatArrivedInWhateverOrder) {
  const ViewBuffer views = views_of_a_run({4, 0, 1});
  for (const double ticks : {0.5, 1.0, 2.25, 4.0}) EXPECT_DOUBLE_EQ(way_at(views, ticks), ticks / 8);
}

TEST(ABody, RunsOnPastTheNewestViewForATenthOfASecondAndThenStands) {
  const ViewBuffer views = views_of_a_run({0, 1, 2});
  EXPECT_DOUBLE_EQ(way_at(views, 5), 5.0 / 8);
  EXPECT_DOUBLE_EQ(way_at(views, 8), 1);
  EXPECT_DOUBLE_EQ(way_at(views, 50), 1);
}

TEST(ABody, DoesNotSlideToWhereItRespawns) {
  ViewBuffer views = views_of_a_run({0});
  Body reborn = player_at(the_rival, 20, 5);
  reborn.state.life = 1;
  views.store({tick_at(2), {reborn}});
  EXPECT_DOUBLE_EQ(way_at(views, 1.9), 0);
  EXPECT_DOUBLE_EQ(way_at(views, 2), 15);
  EXPECT_DOUBLE_EQ(way_at(views, 3), 15);
}

TEST(ABodysVelocity, DoesNotWaverWithTheRoundingOfItsPlace) {
  constexpr double step = 2.5 / 32;
  ViewBuffer views;
  for (int tick = 0; tick < 10; ++tick) views.store({tick_at(tick), {player_at(the_rival, 5 + tick * step, 5)}});
  std::vector<SeenBody> bodies;
  for (int tick = 1; tick < 10; ++tick) {
    views.sample(time_at(tick + 0.5), bodies);
    EXPECT_DOUBLE_EQ(bodies.at(0).velocity.x, step * ticks_per_second) << tick;
  }
}

TEST(AViewThatIsTwoSecondsLate, DoesNotReplaceANewerOne) {
  const ViewBuffer views = views_of_a_run({128, 0});
  EXPECT_EQ(views.at(tick_at(0)), nullptr);
  EXPECT_EQ(views.newest()->tick, tick_at(128));
}

}  // namespace
}  // namespace gridfire
