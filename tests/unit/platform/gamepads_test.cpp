#include "client/platform/desktop/gamepads.hpp"

#include <gmock/gmock.h>

#include "tests/support/virtual_pad.hpp"

namespace gridfire {
namespace {

class Pads : public testing::Test {
 protected:
  void tap(const VirtualPad& pad, SDL_GameControllerButton button) {
    for (const bool down : {false, true, false}) {
      pad.set(button, down);
      gamepads.poll(focused);
    }
  }
  [[nodiscard]] std::vector<std::string> labels() const {
    std::vector<std::string> shown;
    shown.reserve(presses.size());
    for (const InputEvent& press : presses) shown.push_back(press.button.label(press.pad_style));
    return shown;
  }

  bool focused = true;
  std::vector<InputEvent> presses;
  std::vector<InputEvent> events;
  Gamepads gamepads{[this](const InputEvent& event) {
    events.push_back(event);
    if (event.presses(event.button)) presses.push_back(event);
  }};
};

TEST_F(Pads, HaveTheSameButtonsUnderTheirMakersNames) {
  for (const auto& model : {VirtualPad::xbox, VirtualPad::dualshock, VirtualPad::switch_pro}) {
    const VirtualPad pad(model);
    tap(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    tap(pad, SDL_CONTROLLER_BUTTON_START);
  }
  EXPECT_THAT(labels(), testing::ElementsAre("LB", "Start", "L1", "Options", "L", "Plus"));
  EXPECT_EQ(std::ranges::count(presses, Button("Pad Start"), &InputEvent::button), 3);
}

TEST_F(Pads, PressButtonsWithTheirTriggersAndTheLeftStick) {
  const VirtualPad pad;
  tap(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, 0.9F);
  gamepads.poll(true);
  pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
  gamepads.poll(true);
  EXPECT_THAT(labels(), testing::ElementsAre("Pad right", "Stick down", "RT"));
}

TEST_F(Pads, AreToldApartAndRumbleAlone) {
  const VirtualPad first;
  const VirtualPad second;
  tap(first, SDL_CONTROLLER_BUTTON_A);
  tap(second, SDL_CONTROLLER_BUTTON_A);
  ASSERT_EQ(presses.size(), 2);
  EXPECT_NE(presses[0].pad, 0);
  EXPECT_NE(presses[0].pad, presses[1].pad);
  gamepads.rumble(presses[1].pad, {1, 0, std::chrono::milliseconds(100)});
  EXPECT_EQ(first.rumbles, 0);
  EXPECT_EQ(second.rumbles, 1);
}

TEST_F(Pads, LetGoWhenTheyAreUnplugged) {
  tap(VirtualPad(), SDL_CONTROLLER_BUTTON_A);
  gamepads.poll(true);
  ASSERT_GE(events.size(), 2);
  EXPECT_EQ(events[events.size() - 2].kind, InputEvent::Kind::focus_lost);
  EXPECT_EQ(events.back().kind, InputEvent::Kind::unplugged);
  EXPECT_EQ(events.back().pad, presses.at(0).pad);
}

TEST_F(Pads, AreIgnoredByAWindowWithoutTheFocus) {
  const VirtualPad pad;
  focused = false;
  tap(pad, SDL_CONTROLLER_BUTTON_A);
  EXPECT_TRUE(presses.empty());
}

}  // namespace
}  // namespace gridfire
