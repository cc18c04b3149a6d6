#include "client/game/pad_router.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace gridfire {
namespace {

class RoutedPads : public testing::Test {
 protected:
  static constexpr int keyboard = 0;

  PadRoute push(int pad, Button button) { return router.route({.button = button, .pad = pad}, seats); }
  PadRoute report(int pad, InputEvent::Kind kind) { return router.route({.kind = kind, .pad = pad}, seats); }

  WindowSeats seats{.in_match = true};
  std::vector<InputEvent> releases;
  PadRouter router{[this](const InputEvent& event) { releases.push_back(event); }};
};

TEST_F(RoutedPads, AllWorkTheMenus) {
  seats.in_match = false;
  EXPECT_EQ(push(keyboard, "W"), PadRoute::first_player);
  for (const int pad : {1, 2, 1}) EXPECT_EQ(push(pad, "Pad Start"), PadRoute::first_player);
}

TEST_F(RoutedPads, StartOpensTheMenuOnTheFirstPlayersPadAndJoinsOnAnother) {
  EXPECT_EQ(push(1, "Pad Start"), PadRoute::first_player);
  EXPECT_EQ(push(2, "Pad Start"), PadRoute::join);
  EXPECT_EQ(push(1, "Pad Start"), PadRoute::first_player);
  EXPECT_TRUE(releases.empty()) << "The first player may be holding its own stick.";
}

TEST_F(RoutedPads, ASparePadIsToldOnceHowToJoinAndMovesNobody) {
  push(1, "Pad A");
  EXPECT_EQ(push(2, "Pad A"), PadRoute::hint);
  EXPECT_EQ(push(2, "Pad B"), PadRoute::ignored);
  EXPECT_EQ(report(2, InputEvent::Kind::move_stick), PadRoute::ignored);
}

TEST_F(RoutedPads, OnlyAPlayerWhoIsAloneMayPutDownTheKeyboardForAnyPad) {
  push(keyboard, "W");
  EXPECT_EQ(report(1, InputEvent::Kind::aim_stick), PadRoute::first_player);
  EXPECT_EQ(report(1, InputEvent::Kind::focus_lost), PadRoute::ignored);
  EXPECT_EQ(push(1, "Pad A"), PadRoute::first_player);

  seats.has_guests = true;
  push(keyboard, "W");
  EXPECT_EQ(push(2, "Pad A"), PadRoute::hint);
  EXPECT_EQ(push(1, "Pad A"), PadRoute::first_player);
}

TEST_F(RoutedPads, AFirstPlayerWhosePadIsGoneTakesTheNextOne) {
  push(1, "Pad A");
  seats.has_guests = true;
  EXPECT_EQ(report(1, InputEvent::Kind::unplugged), PadRoute::first_player);
  EXPECT_EQ(push(2, "Pad Start"), PadRoute::first_player);
}

TEST_F(RoutedPads, APadThatPassesToAGuestLeavesTheFirstPlayerNeitherRunningNorFiring) {
  push(1, "Pad RT");
  push(keyboard, "W");
  EXPECT_EQ(push(1, "Pad Start"), PadRoute::join);
  EXPECT_TRUE(std::ranges::any_of(releases, [](const InputEvent& event) {
    return event.kind == InputEvent::Kind::move_stick && event.at == Vec2();
  }));
  EXPECT_TRUE(std::ranges::any_of(releases, [](const InputEvent& event) {
    return event.kind == InputEvent::Kind::release && event.button == "Pad RT";
  }));
  EXPECT_FALSE(std::ranges::any_of(releases, [](const InputEvent& event) { return event.button.on_keyboard(); }));
}

TEST_F(RoutedPads, AFullScreenTakesNoGuestAndLeavesTheFirstPlayerItsPad) {
  push(1, "Pad A");
  seats = {.in_match = true, .has_guests = true, .has_room = false};
  push(keyboard, "W");
  EXPECT_EQ(push(5, "Pad A"), PadRoute::ignored);
  EXPECT_EQ(push(5, "Pad Start"), PadRoute::no_room);
  EXPECT_EQ(push(1, "Pad Start"), PadRoute::first_player);
  EXPECT_EQ(push(1, "Pad A"), PadRoute::first_player);
}

}  // namespace
}  // namespace gridfire
