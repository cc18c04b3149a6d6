#include <gtest/gtest.h>

#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/navigator.hpp"
#include "client/ui/widgets/phrase.hpp"
#include "client/ui/widgets/text_edit.hpp"
#include "tests/unit/ui/devices.hpp"

namespace gridfire {
namespace {

/// A wide button over two narrow ones, drawn at two pixels a unit.
class ThreeButtons : public testing::Test {
 protected:
  /// The buttons that were activated in so many frames, as digits.
  std::string frames(int count) {
    std::string activated;
    for (int frame = 0; frame < count; ++frame) {
      navigator.begin(2, now += 20ms);
      navigator.show_page(page);
      WidgetId id = 0;
      for (const Box box : {Box{0, 0, 200, 40}, Box{0, 50, 95, 40}, Box{105, 50, 95, 40}}) {
        const WidgetState state = navigator.place(++id, box);
        if (state.activated) activated += std::to_string(id);
        if (state.focused) focus = id;
      }
      navigator.end();
    }
    return activated;
  }

  Navigator navigator;
  Devices devices{[this](const InputEvent& event) { navigator.take(event); }};
  Instant now;
  WidgetId page = 1;
  WidgetId focus = 0;
};

TEST_F(ThreeButtons, AClickCountsWhereItBothBeganAndEnded) {
  devices.mouse(300, 120, true);
  devices.mouse(300, 120, false);
  devices.mouse(20, 20, true);
  devices.mouse(20, 120, false);
  EXPECT_EQ(frames(6), "3");
}

TEST_F(ThreeButtons, ATapCountsAndADragScrollsInstead) {
  using enum InputEvent::Kind;
  devices.touch(touch_down, 4, {300, 120});
  devices.touch(touch_down, 5, {20, 20});
  devices.touch(touch_up, 5, {20, 20});
  devices.touch(touch_up, 4, {304, 126});
  EXPECT_EQ(frames(6), "3");

  devices.touch(touch_down, 4, {20, 70});
  EXPECT_EQ(frames(1), "");
  devices.touch(touch_move, 4, {20, 10});
  navigator.begin(2, now);
  EXPECT_EQ(navigator.scroll({0, 0, 200, 50}, 100), 30);
  devices.touch(touch_up, 4, {20, 10});
  EXPECT_EQ(frames(2), "");
}

TEST_F(ThreeButtons, KeysThatComeWithinOneFrameAllCountInOrder) {
  for (const Button key : std::initializer_list<Button>{"Enter", "Down", "Enter", "Right", "Space", "Up", "Enter"})
    devices.tap(key);
  EXPECT_EQ(frames(10), "1231");
}

TEST_F(ThreeButtons, TabGoesRoundBothWays) {
  devices.tap("Tab", true);
  frames(3);
  EXPECT_EQ(focus, 3);
  devices.tap("Tab");
  frames(3);
  EXPECT_EQ(focus, 1);
}

TEST_F(ThreeButtons, AGamepadSteersByStickOrPadAndChoosesWithA) {
  devices.tilt(PadAxis::move_y, 0.9F);
  devices.tilt(PadAxis::move_y, 0);
  devices.tap("Pad right");
  devices.tap("Pad A");
  EXPECT_EQ(frames(6), "3");
  EXPECT_TRUE(navigator.steering());
}

TEST_F(ThreeButtons, AHeldStickRepeatsAfterAPause) {
  devices.tilt(PadAxis::move_y, 0.9F);
  frames(3);
  devices.tap("Up");
  frames(5);
  EXPECT_EQ(focus, 1);
  frames(20);
  EXPECT_EQ(focus, 2);
}

TEST_F(ThreeButtons, ANewPageStartsOnItsFirstWidget) {
  devices.tap("Down");
  frames(3);
  page = 2;
  frames(1);
  EXPECT_EQ(focus, 1);
}

TEST_F(ThreeButtons, AWidgetThatWaitsToBeChosenLeavesTheFirstFocusToTheNext) {
  const Box field{0, 0, 200, 40};
  navigator.begin(2, now);
  EXPECT_FALSE(navigator.place(1, field, Focus::when_chosen).focused);
  EXPECT_TRUE(navigator.place(2, {0, 50, 200, 40}).focused);
  navigator.end();
  devices.touch(InputEvent::Kind::touch_down, 0, {20, 20});
  navigator.begin(2, now);
  EXPECT_TRUE(navigator.place(1, field, Focus::when_chosen).focused);
}

TEST_F(ThreeButtons, OnlyTheSliderThatWasDraggedIsReleasedAndOnlyOnce) {
  using States = std::vector<SlideState>;
  const auto frame = [&](bool on_track) {
    States states;
    navigator.begin(2, now);
    for (const WidgetId id : {1U, 2U}) {
      navigator.place(id, {0, 50 * as_float(id - 1), 200, 40});
      states.push_back(navigator.slide(id, on_track));
    }
    navigator.end();
    return states;
  };
  using enum SlideState;
  devices.mouse(20, 20, true);
  EXPECT_EQ(frame(false), (States{resting, resting}));
  EXPECT_EQ(frame(true), (States{sliding, resting}));
  EXPECT_EQ(frame(false), (States{sliding, resting}));
  devices.mouse(20, 20, false);
  EXPECT_EQ(frame(true), (States{sliding, resting}));
  EXPECT_EQ(frame(true), (States{released, resting}));
  EXPECT_EQ(frame(true), (States{resting, resting}));
}

class Typing : public testing::Test {
 protected:
  void type(std::u32string_view text) {
    for (const char32_t character : text)
      edit.take({.kind = InputEvent::Kind::text, .character = character}, clipboard);
  }
  void key(Button button, bool shift = false) { edit.take({.button = button, .shift = shift}, clipboard); }
  void shortcut(Shortcut which) { edit.take({.shortcut = which}, clipboard); }

  std::string copied;
  TextClipboard clipboard{[this] { return copied; }, [this](std::string_view text) { copied = text; }};
  TextEdit edit{12};
};

TEST_F(Typing, EditsWholeCharacters) {
  type(U"añ€b");
  key("Left");
  key("Backspace");
  key("Home");
  key("Right");
  key("Delete");
  EXPECT_EQ(edit.text(), "ab");
}

TEST_F(Typing, StopsAtItsLimitBetweenCharacters) {
  type(U"0123456789€");
  EXPECT_EQ(edit.text(), "0123456789");
  copied = "xé";
  shortcut(Shortcut::paste);
  EXPECT_EQ(edit.text(), "0123456789x");
}

TEST_F(Typing, APasteReplacesTheSelectionWithOneCleanLine) {
  type(U"old");
  shortcut(Shortcut::select_all);
  copied = " host:7440\r\n";
  shortcut(Shortcut::paste);
  EXPECT_EQ(edit.text(), "host:7440");
}

TEST_F(Typing, ShiftSelectsWhatIsCut) {
  type(U"abcd");
  key("Left", true);
  key("Left", true);
  shortcut(Shortcut::cut);
  EXPECT_EQ(edit.text(), "ab");
  EXPECT_EQ(copied, "cd");
}

TEST(CanvasScale, LeavesRoomForTheLargestDialogInAnyWindow) {
  for (int width = 200; width < 6000; width += 173) {
    for (int height = 120; height < 3000; height += 97) {
      const float scale = canvas_scale({width, height});
      EXPECT_GE(as_float(width) / scale, 1024);
      EXPECT_GE(as_float(height) / scale, 640);
    }
  }
  EXPECT_EQ(canvas_scale({1920, 1080}), 1.5F);
  EXPECT_GT(canvas_scale({0, 0}), 0);
}

TEST(Phrases, ReadAsPeopleWriteThem) {
  EXPECT_EQ(Phrase::title("machine_gun").view(), "Machine gun");
  EXPECT_EQ(Phrase::clock(246'100ms).view(), "4:07");
  EXPECT_EQ(Phrase::clock(-3s).view(), "0:00");
  EXPECT_LT(Phrase("{}", std::string(5000, 'x')).view().size(), 5000);
}

}  // namespace
}  // namespace gridfire
