#include <gtest/gtest.h>

#include "client/ui/input/controls.hpp"
#include "client/ui/input/touch_controls.hpp"

namespace gridfire {
namespace {

/// A phone of 1000 x 480 units, at two pixels a unit.
class Thumbs : public testing::Test {
 protected:
  using Kind = InputEvent::Kind;

  Thumbs() { touch.fit({1000, 480}, 2); }

  void finger(Kind kind, int number, Vec2 at) { take({.kind = kind, .at = at * 2.F, .finger = number}); }
  void take(const InputEvent& event) {
    controls.take(event, now);
    touch.take(event, [this](const InputEvent& made) { controls.take(made, now); });
  }
  void drag(int number, Vec2 from, Vec2 to) {
    finger(Kind::touch_down, number, from);
    finger(Kind::touch_move, number, to);
  }
  Input input() { return controls.input({}, Camera({2000, 960}, {}), now += 1s); }

  Bindings bindings;
  Controls controls{bindings};
  TouchControls touch{bindings};
  Instant now{1h};
};

TEST_F(Thumbs, MoveAndFireAtOnceAndStopWhenLifted) {
  drag(7, {200, 300}, {200, 200});
  drag(8, {600, 300}, {540, 300});
  EXPECT_EQ(input().heading, degrees(270));
  EXPECT_EQ(input().aim, degrees(180));
  EXPECT_TRUE(input().firing);

  finger(Kind::touch_up, 8, {540, 300});
  EXPECT_FALSE(input().firing);
  EXPECT_EQ(input().aim, degrees(180));
  finger(Kind::touch_up, 7, {200, 200});
  EXPECT_FALSE(input().heading);
}

TEST_F(Thumbs, AimWithoutFiringWhenPushedALittle) {
  drag(1, {600, 300}, {600, 326});
  EXPECT_EQ(input().aim, degrees(90));
  EXPECT_FALSE(input().firing);
}

TEST_F(Thumbs, TurnBackAtOnceHoweverFarTheyHaveStrayed) {
  drag(1, {50, 300}, {700, 300});
  finger(Kind::touch_move, 1, {600, 300});
  EXPECT_EQ(input().heading, degrees(180));
  EXPECT_FALSE(input().firing);
}

TEST_F(Thumbs, HoldEachButtonWhateverItIsBoundTo) {
  ASSERT_TRUE(bindings.bind(Action::hop, Bindings::gamepad_slot, "Pad RT"));
  touch.offer_ready(true);
  for (const TouchButton& button : touch.buttons()) {
    if (!button.action) continue;
    finger(Kind::touch_down, 1, touch.place_of(button));
    EXPECT_TRUE(controls.holds(*button.action)) << button.label;
    finger(Kind::touch_up, 1, {500, 200});
    EXPECT_FALSE(controls.holds(*button.action)) << button.label;
  }
}

TEST_F(Thumbs, FindTheButtonForBeingReadyOnlyInAWarmUp) {
  touch.offer_ready(true);
  const Vec2 place = touch.place_of(touch.buttons().back());
  finger(Kind::touch_down, 1, place);
  EXPECT_TRUE(controls.holds(Action::ready));
  finger(Kind::touch_up, 1, place);
  touch.offer_ready(false);
  finger(Kind::touch_down, 1, place);
  EXPECT_FALSE(controls.holds(Action::ready));
}

TEST_F(Thumbs, LetGoWithTheFocusAndGiveWayToKeys) {
  drag(1, {600, 300}, {700, 300});
  take({.kind = Kind::focus_lost});
  finger(Kind::touch_move, 1, {800, 300});
  EXPECT_FALSE(input().firing);
  EXPECT_TRUE(touch.in_use());
  take({.button = "W"});
  EXPECT_FALSE(touch.in_use());
}

}  // namespace
}  // namespace gridfire
