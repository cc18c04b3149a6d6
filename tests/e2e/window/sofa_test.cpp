// The whole game in this process, played by SDL's virtual gamepads alone.

#include <deque>

#include "client/desktop/desktop_services.hpp"
#include "client/game/game.hpp"
#include "tests/e2e/window/loopback.hpp"
#include "tests/support/staging/virtual_display.hpp"
#include "tests/support/virtual_pad.hpp"

namespace gridfire {
namespace {

class Sofa : public testing::Test {
 protected:
  static void SetUpTestSuite() { use_virtual_display(); }

  void start(Opening opening, std::size_t pad_count) {
    game.emplace(GameOptions{.opening = std::move(opening), .name = "Ada", .window_size = {{480, 270}}},
                 desktop_services());
    pads.resize(pad_count);
    for (std::optional<VirtualPad>& pad : pads) pad.emplace();
  }
  bool until(const std::function<bool()>& condition) {
    return watcher.until([&] { return game->step() && condition(); });
  }
  void tap(std::size_t pad, std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const SDL_GameControllerButton button : buttons) {
      for (const bool down : {false, true, false}) {
        pads.at(pad)->set(button, down);
        game->step();
      }
    }
  }
  /// The first pad becomes the first player's, and each of the others joins.
  void seat_everyone() {
    ASSERT_TRUE(until([&] { return game->screen_name() == "match"; }));
    tap(0, {SDL_CONTROLLER_BUTTON_BACK});
    for (std::size_t pad = 1; pad < pads.size(); ++pad) tap(pad, {SDL_CONTROLLER_BUTTON_START});
    ASSERT_TRUE(until([&] { return game->split_screen().all_are_in(); }));
  }
  bool comes_to_people(int count) {
    return until([&] { return game->session()->hud_state().match_state.people == count; });
  }

  PrivateNetwork network;
  HeadlessClient watcher;
  std::optional<Game> game;
  std::deque<std::optional<VirtualPad>> pads;
};

TEST(SplitAreas, CoverAWindowOfAnOddSizeWithoutAGapOrAnOverlap) {
  for (const std::size_t players : {2, 4}) {
    int pixels = 0;
    for (std::size_t number = 0; number < players; ++number) {
      const RectI area = split_area({1281, 721}, number, players);
      EXPECT_TRUE(area.left == 0 ? area.width == 640 : area.left == 640 && area.width == 641);
      pixels += area.width * area.height;
    }
    EXPECT_EQ(pixels, 1281 * 721);
  }
}

TEST_F(Sofa, FourPlayOnlineAndEachPadFiresForItsOwnPlayerAlone) {
  const LoopbackServer server({"--password=open sesame"});
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  start(server.invite(), 5);
  seat_everyone();
  EXPECT_EQ(game->split_screen().players(), 4);
  ASSERT_TRUE(until([&] { return watcher.others().size() == 4; }));

  for (const auto& [pad, name] : {std::pair(2, "Ada 3"), {0, "Ada"}, {3, "Ada 4"}, {1, "Ada 2"}}) {
    const auto fires = [&, wanted = name](const Cue& shot) { return watcher.hud_state().name_of(shot.body) == wanted; };
    EXPECT_TRUE(std::ranges::none_of(watcher.shots, fires)) << name;
    EXPECT_EQ(pads[pad]->rumbles, 0) << name;
    pads[pad]->tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    EXPECT_TRUE(until([&] { return std::ranges::any_of(watcher.shots, fires); })) << name;
    EXPECT_GT(pads[pad]->rumbles, 0) << name;
    pads[pad]->tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
  }
}

TEST_F(Sofa, GuestsJoinAGameOfOnesOwnAndLeaveByTheirMenu) {
  start(Launch{.mode = ModeKind::dm, .bots = std::nullopt}, 3);
  seat_everyone();
  ASSERT_TRUE(comes_to_people(3));
  tap(1, {SDL_CONTROLLER_BUTTON_START});
  // Leaving is the last of the menu's six rows.
  for (int row = 1; row < 6; ++row) tap(1, {SDL_CONTROLLER_BUTTON_DPAD_DOWN});
  tap(1, {SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(game->split_screen().players(), 2);
  EXPECT_TRUE(comes_to_people(2));
  EXPECT_EQ(game->screen_name(), "match");
}

TEST_F(Sofa, AGuestWhosePadIsGoneKeepsItsPlaceForAnother) {
  start(Launch{.mode = ModeKind::dm, .bots = std::nullopt}, 2);
  seat_everyone();
  ASSERT_TRUE(comes_to_people(2));
  pads[1].emplace(VirtualPad::dualshock);
  tap(1, {SDL_CONTROLLER_BUTTON_START});
  EXPECT_EQ(game->split_screen().players(), 2);
  tap(1, {SDL_CONTROLLER_BUTTON_START});
  EXPECT_EQ(game->split_screen().players(), 2);
}

TEST_F(Sofa, APadAloneTypesACodeAndJoins) {
  if (!network.entered()) GTEST_SKIP() << "The list of servers broadcasts, so it needs a network of its own.";
  const ScratchFolder data;
  TestProcess hub({program("gridfire-hub"), "--data-dir", data.path()});
  ASSERT_TRUE(hub.says("runs a hub"));
  watcher.connect(Launch{.mode = ModeKind::dm, .hosted = true, .hub = "127.0.0.1"});
  ASSERT_TRUE(watcher.gets_in());
  const OwnServer& own = *watcher.current().own_server();
  ASSERT_TRUE(watcher.until([&] { return !own.code.empty(); }));

  start({}, 1);
  game->show_server_list();
  tap(0, {SDL_CONTROLLER_BUTTON_BACK, SDL_CONTROLLER_BUTTON_A});
  auto press_key_at = [&, row = 1, column = 0](int wanted_row, int wanted_column) mutable {
    for (; row < wanted_row; ++row) tap(0, {SDL_CONTROLLER_BUTTON_DPAD_DOWN});
    for (; row > wanted_row; --row) tap(0, {SDL_CONTROLLER_BUTTON_DPAD_UP});
    for (; column < wanted_column; ++column) tap(0, {SDL_CONTROLLER_BUTTON_DPAD_RIGHT});
    for (; column > wanted_column; --column) tap(0, {SDL_CONTROLLER_BUTTON_DPAD_LEFT});
    tap(0, {SDL_CONTROLLER_BUTTON_A});
  };
  constexpr std::string_view keys =
      "1234567890-="
      "qwertyuiop[]"
      "asdfghjkl:'/"
      "zxcvbnm,.?_@";
  for (const char letter : folded("127.0.0.1:7450/" + own.code)) {
    const auto key = static_cast<int>(keys.find(letter));
    press_key_at(key / 12, key % 12);
  }
  press_key_at(3, 11);
  tap(0, {SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A});
  EXPECT_TRUE(until([&] { return game->screen_name() == "match"; }));
}

}  // namespace
}  // namespace gridfire
