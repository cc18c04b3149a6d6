#include "client/session/interpolated_view.hpp"

#include <gtest/gtest.h>

#include "tests/unit/session/stage.hpp"

namespace gridfire {
namespace {

class Composing : public testing::Test, public SessionStage {
 protected:
  /// Stores the views up to tick `last`, in which the rival runs down the line x = 15 at an eighth of a tile a tick. It
  /// crosses the player's row on tick `crossing`.
  void rival_crosses(int crossing, int last = 60) {
    for (int tick = -40; tick <= last; ++tick) {
      views.store(
          {tick_at(tick), {player_at(the_player, 5, 15), player_at(the_rival, 15, 15 + (tick - crossing) / 8.0)}});
    }
  }

  /// The player fires along its row on tick 0. The bullet reaches the rival's line on tick 18.
  void fire() { view.add(OwnShot{tick_at(0), 1, shot, lag}); }

  /// Draws the frame whose own time is `ticks`, and counts its cues of `kind`.
  std::ptrdiff_t draw(double ticks, CueKind kind) {
    const SeenBody own{.id = the_player, .place = {5, 15}};
    frame.cues.clear();
    view.compose(views, {.own = time_at(ticks), .drawn = time_at(ticks) - lag}, &own, frame);
    return std::ranges::count(frame.cues, kind, &Cue::kind);
  }

  std::ptrdiff_t hits_drawn_up_to(int last) {
    std::ptrdiff_t hits = 0;
    for (int tick = 0; tick <= last; ++tick) hits += draw(tick, CueKind::body_hit);
    return hits;
  }

  const Shot shot{starting_weapon, player_at(the_player, 5, 15).spot, degrees(0)};
  Ticks lag{6};
  Frame frame{.own = {.id = the_player}};
  InterpolatedView view{rules, grid};
};

TEST_F(Composing, ShowsARivalsShotOnceWhenItsTickIsDrawn) {
  rival_crosses(0);
  view.add(Event{tick_at(10), ShotFired{the_rival, shot}});
  EXPECT_EQ(draw(15, CueKind::shot), 0);
  EXPECT_EQ(draw(16, CueKind::shot), 1);
  EXPECT_EQ(draw(17, CueKind::shot), 0);
}

TEST_F(Composing, ShowsAHitOnThePlayerAsSoonAsItIsKnown) {
  rival_crosses(0);
  view.add(Event{tick_at(10), HitTaken{degrees(0), 20}});
  EXPECT_EQ(draw(11, CueKind::hurt), 1);
}

TEST_F(Composing, ShowsTheFirstEventsOfAServerThatStoodStill) {
  rival_crosses(0, 10);
  view.add(Event{tick_at(10), ShotFired{the_rival, shot}});
  EXPECT_EQ(draw(300, CueKind::shot), 1);
}

TEST_F(Composing, EndsAnOwnBulletOnARivalWhereThatIsDrawn) {
  rival_crosses(18 - 6);
  fire();
  EXPECT_EQ(hits_drawn_up_to(30), 1);
  EXPECT_TRUE(frame.bullets.empty());
}

TEST_F(Composing, HoldsAnOwnBulletBackOnALinkThatIsLongerThanTheServerRewinds) {
  lag = most_rewind_on_players + Ticks{6};
  rival_crosses(18 - most_rewind_on_players.count());
  fire();
  draw(0, CueKind::shot);
  EXPECT_EQ(frame.bullets.size(), 1) << "it still leaves the gun at once";
  EXPECT_EQ(hits_drawn_up_to(23), 0);
  EXPECT_NEAR(frame.bullets.at(0).place.x, frame.bodies.at(1).place.x, 0.7);
  EXPECT_NEAR(frame.bullets.at(0).place.y, frame.bodies.at(1).place.y, 0.2);
  EXPECT_EQ(draw(24, CueKind::body_hit), 1);
}

TEST_F(Composing, ShowsNoHitThatTheServerWouldNotRewindFarEnoughToCount) {
  lag = most_rewind_on_players + Ticks{6};
  rival_crosses(static_cast<int>(18 - lag.count()));
  fire();
  EXPECT_EQ(hits_drawn_up_to(40), 0);
}

TEST_F(Composing, HoldsNothingBackWithoutARivalInSight) {
  lag = most_rewind_on_players + Ticks{6};
  views.store({tick_at(-30), {player_at(the_player, 5, 15)}});
  fire();
  hits_drawn_up_to(19);
  EXPECT_NEAR(frame.bullets.at(0).flown, 10, 0.01);
}

}  // namespace
}  // namespace gridfire
