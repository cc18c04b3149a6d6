#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

TEST(ABrowserPlayer, SharesAMatchWithADesktopPlayer) {
  Arena arena(drawn_map("S.....S"));
  const Guest& desktop = arena.join();
  Guest& browser = arena.join({.browser = true});
  browser.session->say("from the page", false);
  arena.run(1s);
  EXPECT_TRUE(desktop.was_told("from the page"));
  EXPECT_NE(browser.view().find(desktop.id()), nullptr);
  EXPECT_NE(desktop.view().find(browser.id()), nullptr);
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

TEST(ABanOfAnAddress, HoldsTheBrowserThereAndNoOther) {
  Arena arena(open_map({20, 20}));
  const Guest& banned = arena.join({.address = Address::v4({192, 0, 2, 1}), .browser = true});
  const Guest& other = arena.join({.address = Address::v4({192, 0, 2, 2}), .browser = true});
  arena.command("ban 192.0.2.1");
  arena.run(1s);
  EXPECT_EQ(banned.session->stage(), Stage::ended);
  EXPECT_EQ(other.session->stage(), Stage::playing);
}

TEST(ABrowserPlayerWhoseRouterForgetsItsMapping, MissesNoMoreThanADesktopPlayer) {
  const auto snapshots_in_the_next_second = [](bool browser) {
    Arena arena(open_map({20, 20}));
    Guest& guest = arena.join({.style = Style::roam, .link = {.delay = 20ms}, .browser = browser});
    arena.run(3s);
    const auto before = guest.session->report().snapshots;
    arena.rebind(guest);
    arena.run(1s);
    return guest.session->report().snapshots - before;
  };
  EXPECT_GE(snapshots_in_the_next_second(true), snapshots_in_the_next_second(false) - 2);
}

}  // namespace
}  // namespace gridfire
