#include "client/session/prediction.hpp"

#include <gtest/gtest.h>

#include "tests/unit/session/stage.hpp"

namespace gridfire {
namespace {

constexpr Input run_right{.heading = degrees(0)};
constexpr Input fire_right{.aim = degrees(0), .firing = true};

class Predicting : public testing::Test, public SessionStage {
 protected:
  Predicting() {
    views.store({tick_at(0), {player_at(the_player, 5, 5)}});
    prediction.confirm(server_tick, &server, 0);
  }

  void predict(const Input& input, int ticks) {
    for (int i = 0; i < ticks; ++i) prediction.step(input);
  }

  /// The server plays some ticks and sends the result. Returns the correction.
  double answer(const Input& input, int ticks) {
    for (int i = 0; i < ticks; ++i) act(server, input, {}, rules, grid);
    return prediction.confirm(server_tick += Ticks{ticks}, &server, 0).value();
  }

  Avatar server{.runner = {.place = {tiles(5), tiles(5)}}};
  Tick server_tick = tick_at(0);
  Prediction prediction{rules, grid, views, the_player};
};

TEST_F(Predicting, NeedsNoCorrectionWhileTheServerGetsEveryInput) {
  predict(run_right, 10);
  const Avatar predicted = *prediction.avatar();
  EXPECT_EQ(answer(run_right, 4), 0);
  EXPECT_EQ(answer(run_right, 6), 0);
  EXPECT_EQ(predicted, server);
}

TEST_F(Predicting, ReplaysLaterInputsOnACorrectionAndLeavesTheBodyDrawnWhereItWas) {
  predict(run_right, 10);
  const Point drawn = point_of(prediction.avatar()->runner.place);
  server.runner.place.y += tiles(1);
  EXPECT_DOUBLE_EQ(answer(run_right, 4), 1);
  EXPECT_EQ(point_of(prediction.avatar()->runner.place), drawn + Point(0, 1));
  EXPECT_EQ(prediction.error(), Point(0, -1));
}

TEST_F(Predicting, ShowsEachShotOnceHoweverOftenItsTickIsReplayed) {
  predict(fire_right, 10);
  for (int i = 0; i < 5; ++i) {
    server.runner.place.y += tiles(1, 8);
    EXPECT_GT(answer(fire_right, 1), 0);
  }
  EXPECT_EQ(prediction.new_shots().size(), 3);
}

TEST_F(Predicting, ShowsTheShotsThatTheServerFiredDuringASlowFrame) {
  predict(fire_right, 1);
  EXPECT_EQ(answer(fire_right, 6), 0);
  EXPECT_EQ(prediction.new_shots().size(), 2);
}

TEST_F(Predicting, SendsEveryInputThatTheServerHasNotPlayedUpToAPacketful) {
  InputPacket packet;
  predict(run_right, 20);
  prediction.fill(packet);
  EXPECT_EQ(packet.count, InputPacket::most);
  answer(run_right, 17);
  prediction.fill(packet);
  EXPECT_EQ(packet.newest, tick_at(20));
  EXPECT_EQ(packet.count, 3);
}

TEST_F(Predicting, HoldsALimitedWeaponUntilItsBulletHasFlownItsWay) {
  rules.weapons[0].most_in_flight = 1;
  predict(fire_right, 50);
  ASSERT_EQ(prediction.new_shots().size(), 2);
  EXPECT_EQ(prediction.new_shots()[1].tick - prediction.new_shots()[0].tick, rules.weapons[0].lifetime);
}

TEST_F(Predicting, FreesALimitedWeaponWhenItsBulletMeetsABody) {
  rules.weapons[0].most_in_flight = 1;
  views.store({tick_at(0), {player_at(the_player, 5, 5), player_at(the_rival, 10, 5)}});
  predict(fire_right, 12);
  ASSERT_EQ(prediction.new_shots().size(), 2);
  EXPECT_EQ(prediction.new_shots()[1].tick - prediction.new_shots()[0].tick, Ticks{9});
}

}  // namespace
}  // namespace gridfire
