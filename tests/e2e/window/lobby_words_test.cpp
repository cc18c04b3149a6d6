// What the lobby, the results and the settings say, without drawing them.

#include <gtest/gtest.h>

#include "client/ui/menus/emote_wheel.hpp"
#include "client/ui/menus/lobby/room_link.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

TEST(AWait, NamesThoseWhoAreNotReady) {
  const auto words = [](const StartWait& wait) {
    return std::string(describe_wait({.people = 9, .ready = 9 - wait.unready, .wait = wait}).view());
  };
  EXPECT_EQ(words({Awaited::ready, 0, 1, {"Kit"}}), "8 of 9 ready. Waiting for Kit");
  EXPECT_EQ(words({Awaited::ready, 0, 3, {"Kit", "Sam", "Ann"}}), "6 of 9 ready. Waiting for Kit, Sam and Ann");
  EXPECT_EQ(words({Awaited::ready, 0, 7, {"Kit", "Sam", "Ann"}}), "2 of 9 ready. Waiting for Kit, Sam, Ann and 4 more");
  EXPECT_EQ(words({Awaited::players, 2}), "Waiting for 2 more players");
}

TEST(AClashOfKeys, IsSaidAloud) {
  // From SFML 2.6, the display says what is printed on a key.
  use_virtual_display();
  Bindings bindings;
  EXPECT_EQ(rebind(bindings, Action::hop, 0, "K"), "");
  EXPECT_EQ(rebind(bindings, Action::hop, 0, "W"), "W was taken from Move up, which has K instead.");
  EXPECT_EQ(rebind(bindings, Action::scores, 1, "R"), "R was taken from Ready, which is left without a key.");
  EXPECT_EQ(rebind(bindings, Action::hop, 0, "F11"), "F11 has a fixed meaning.");
  EXPECT_EQ(rebind(bindings, Action::hop, 0, "Pad A"), "That place takes a key or a mouse button.");
}

TEST(TheEmoteWheel, SendsOnADigitOrOnLettingGoAndStaysOpenAfterATap) {
  const Bindings bindings;
  const InputEvent let_go{.kind = InputEvent::Kind::release, .button = "C"};
  EmoteWheel wheel;
  wheel.open({});
  wheel.take(let_go, bindings, Instant(100ms));
  EXPECT_FALSE(wheel.take({.button = "W"}, bindings, Instant(200ms))) << "the player runs on";
  EXPECT_TRUE(wheel.take({.button = "3"}, bindings, Instant(1s)));
  EXPECT_EQ(wheel.take_picked(), 2);
  EXPECT_EQ(wheel.take_picked(), std::nullopt);

  wheel.open({});
  wheel.take(let_go, bindings, Instant(1s));
  EXPECT_EQ(wheel.take_picked(), 0);
}

}  // namespace
}  // namespace gridfire
