#include "client/ui/input/controls.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "tests/unit/ui/devices.hpp"

namespace gridfire {
namespace {

class PlayerControls : public testing::Test {
 protected:
  PlayerControls() {
    rules.weapons.resize(4);
    frame.rules = &rules;
  }

  Input after(Duration time) {
    now += time;
    return controls.input(frame, Camera(window, {}), now);
  }

  Bindings bindings;
  Controls controls{bindings};
  Instant now{1h};
  Devices devices{[this](const InputEvent& event) { controls.take(event, now); }};
  Rules rules;
  Frame frame;
  Vec2i window{1280, 720};
};

TEST_F(PlayerControls, LettersAndArrowsBothMove) {
  struct Way {
    Button key;
    int angle;
  };
  const Way ways[] = {{"D", 0},     {"S", 90},    {"A", 180},    {"W", 270},
                      {"Right", 0}, {"Down", 90}, {"Left", 180}, {"Up", 270}};
  for (const auto& [key, angle] : ways) {
    devices.key(key, true);
    EXPECT_EQ(after(1s).heading, degrees(angle)) << key.name();
    devices.key(key, false);
    EXPECT_FALSE(after(1s).heading);
  }
}

TEST_F(PlayerControls, OneOfTwoKeysForADirectionKeepsMoving) {
  devices.key("D", true);
  devices.tap("Right");
  EXPECT_EQ(after(1s).heading, degrees(0));
}

TEST_F(PlayerControls, TapsWithinOneFrameCount) {
  for (const Button key : {Button("Shift"), Button("Space"), Button("A")}) devices.tap(key);
  const Input input = after(0s);
  EXPECT_EQ(input.presses, (Presses{.fire = 1, .hop = 1}));
  EXPECT_FALSE(input.firing);
  EXPECT_EQ(input.heading, degrees(180));
  EXPECT_FALSE(after(100ms).heading);
}

TEST_F(PlayerControls, AHeldKeysRepeatsAreOnePress) {
  for (int i = 0; i < 3; ++i) devices.key("Space", true);
  EXPECT_EQ(after(0s).presses.hop, 1);
}

TEST_F(PlayerControls, WithoutAMouseAimIsUpAndThenTheLastWayMoved) {
  EXPECT_EQ(after(1s).aim, straight_up);
  devices.tap("A");
  after(0s);
  EXPECT_EQ(after(1s).aim, degrees(180));
}

TEST_F(PlayerControls, ADiagonalAimOutlastsFingersThatLiftUnevenly) {
  devices.key("D", true);
  devices.key("S", true);
  const Angle diagonal = after(1s).aim;
  devices.key("D", false);
  after(40ms);
  devices.key("S", false);
  EXPECT_EQ(after(1s).aim, diagonal);
  EXPECT_NEAR(diagonal.to_degrees(), 45, 0.1);
}

TEST_F(PlayerControls, AimIsWithinAPixelOfThePointerInAWindowOfAnyShape) {
  for (const Vec2i size : {Vec2i(1024, 768), {5120, 1440}, {601, 1001}, {2560, 1440}}) {
    window = size;
    const Vec2i centre = size / 2;
    devices.point(centre.x + 240, centre.y - 100);
    const double radians = after(0s).aim.to_degrees() * std::numbers::pi / 180;
    EXPECT_NEAR(260 * std::cos(radians), 240, 1);
    EXPECT_NEAR(260 * std::sin(radians), -100, 1);
  }
}

TEST_F(PlayerControls, AWindowOfNoSizeStillGivesAnAim) {
  window = {0, 0};
  devices.point(1, 50);
  EXPECT_EQ(after(0s).aim, degrees(90));
}

TEST_F(PlayerControls, FiringByKeyKeepsTheMousesAimUntilTheMouseIsLongIdle) {
  devices.point(640, 700);
  after(2s);
  devices.tap("Shift");
  devices.key("A", true);
  EXPECT_EQ(after(20s).aim, degrees(90));
  devices.tap("Shift");
  devices.point(641, 701);
  EXPECT_EQ(after(0s).aim, degrees(180));
}

TEST_F(PlayerControls, LosingFocusLetsGoOfEverything) {
  devices.key("W", true);
  devices.mouse(0, 0, true);
  devices.tilt(PadAxis::move_x, 1);
  devices.set_focus(false);
  devices.tilt(PadAxis::move_y, 1);
  devices.tilt(PadAxis::right_trigger, 1);
  EXPECT_FALSE(after(0s).heading);
  EXPECT_FALSE(after(0s).firing);

  devices.set_focus(true);
  devices.key("W", true);
  EXPECT_EQ(after(0s).heading, straight_up);
}

TEST_F(PlayerControls, TheWheelSkipsWeaponsWithoutAmmunitionAndDigitsChooseDirectly) {
  frame.own.gunner.slots[2] = {weapon_at(2), 5};
  devices.scroll(false);
  EXPECT_EQ(after(0s).chosen, 2);
  frame.own.gunner.held = 2;
  devices.tap("E");
  EXPECT_EQ(after(0s).chosen, 0);
  devices.tap("4");
  EXPECT_EQ(after(0s).chosen, 3);
  EXPECT_EQ(after(0s).presses.choose, 3);
}

TEST_F(PlayerControls, TwoSticksMoveAndAimApart) {
  devices.tilt(PadAxis::move_x, 0.15F);
  EXPECT_FALSE(after(0s).heading);
  devices.tilt(PadAxis::move_x, -0.9F);
  devices.tilt(PadAxis::aim_y, 0.8F);
  EXPECT_EQ(after(0s).heading, degrees(180));
  EXPECT_EQ(after(0s).aim, degrees(90));
  devices.tilt(PadAxis::aim_y, 0);
  EXPECT_EQ(after(1s).aim, degrees(90));
}

TEST_F(PlayerControls, ATremblingTriggerFiresOnceAndUnpluggingReleasesIt) {
  for (const float pull : {0.F, 0.275F, 0.225F, 0.275F, 1.F}) devices.tilt(PadAxis::right_trigger, pull);
  EXPECT_TRUE(after(0s).firing);
  EXPECT_EQ(after(0s).presses.fire, 1);
  devices.unplug();
  EXPECT_FALSE(after(0s).firing);
}

TEST_F(PlayerControls, AReboundKeyMovesAndTheOldOneDoesNot) {
  ASSERT_TRUE(bindings.bind(Action::up, 0, "Z"));
  devices.key("W", true);
  EXPECT_FALSE(after(0s).heading);
  devices.key("Z", true);
  EXPECT_EQ(after(0s).heading, straight_up);
}

TEST(KeyBindings, TakingAnotherActionsKeySwapsThem) {
  Bindings bindings;
  ASSERT_TRUE(bindings.bind(Action::left, 0, "Q"));
  EXPECT_EQ(bindings.action_of("Q"), Action::left);
  EXPECT_EQ(bindings.action_of("A"), Action::previous_weapon);
}

TEST(KeyBindings, RefuseTheMenusKeysAndTheWrongDevice) {
  Bindings bindings;
  EXPECT_FALSE(bindings.bind(Action::fire, 0, "Esc"));
  EXPECT_FALSE(bindings.bind(Action::fire, 0, "Pad A"));
  EXPECT_FALSE(bindings.bind(Action::fire, Bindings::gamepad_slot, "F"));
  EXPECT_FALSE(bindings.bind(Action::fire, Bindings::gamepad_slot, "Pad Start"));
  EXPECT_EQ(bindings, Bindings{});
}

}  // namespace
}  // namespace gridfire
