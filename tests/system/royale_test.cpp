// A royale through the host and real sessions: what the dead and the late may see and say.

#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

class ALandedRoyale : public testing::Test {
 protected:
  void land(int players, int squad_size) {
    HostSettings settings = quiet_settings();
    settings.rotation = {{"first", ModeKind::royale}};
    settings.match.squad_size = squad_size;
    arena.emplace(open_map({120, 120}), settings);
    for (int i = 0; i < players; ++i) arena->join({.session = {.name = fmt::format("P{}", i)}});
    ASSERT_TRUE(arena->run_until([&] { return arena->world().is_closed(); }));
  }
  Guest& guest(int number) { return arena->guests.at(number); }
  EntityId watched_by(Guest& watcher) {
    EntityId watched = nobody;
    watcher.on_frame = [&](const Frame& frame) { watched = frame.own.watching; };
    arena->run(500ms);
    watcher.on_frame = nullptr;
    return watched;
  }
  void drop_out(Guest& player) {
    player.session->send(SetSpectating{true});
    arena->run(1s);
  }
  void TearDown() override { EXPECT_THAT(arena->violations, testing::IsEmpty()); }

  std::optional<Arena> arena;
};

TEST_F(ALandedRoyale, ShowsOneWhoIsOutOnlyItsSquadWhileThatLives) {
  land(6, 2);
  drop_out(guest(0));
  for (int turn = 0; turn < 4; ++turn) {
    EXPECT_EQ(watched_by(guest(0)), guest(1).id());
    press(guest(0).input.presses.fire);
  }
  drop_out(guest(1));
  EXPECT_NE(watched_by(guest(0)), nobody);
}

TEST_F(ALandedRoyale, TellsASquadWhereItsOwnMembersAreAndNobodyElse) {
  land(4, 2);
  arena->run(1s);
  EXPECT_THAT(
      guest(0).session->hud_state().party.members,
      testing::ElementsAre(PartyMember{guest(1).id(), 100, Presence::alive, cell_of(arena->player(guest(1)).place())}));
  EXPECT_THAT(guest(0).session->hud_state().match_state.match.beacons, testing::IsEmpty());
}

TEST_F(ALandedRoyale, KeepsTheWordsOfThoseWhoAreOutFromThoseWhoAreIn) {
  land(3, 1);
  drop_out(guest(0));
  Guest& late = arena->join({.session = {.name = "Late"}});
  late.session->send(Say{.text = "behind the rock"});
  guest(1).session->send(Say{.text = "good luck"});
  arena->run(1s);
  EXPECT_TRUE(guest(0).was_told("behind the rock"));
  EXPECT_FALSE(guest(1).was_told("behind the rock"));
  EXPECT_TRUE(late.was_told("good luck"));
}

TEST_F(ALandedRoyale, GivesEveryoneItsPlacingNoLaterThanTheResult) {
  land(4, 2);
  int results_seen = 0;
  for (Guest& one : arena->guests) {
    one.on_frame = [&](const Frame&) {
      const HudState& seen = one.session->hud_state();
      if (seen.match_state.match.phase != Phase::finished) return;
      ++results_seen;
      EXPECT_EQ(seen.row_of(one.id())->placing, arena->player(one).placing);
    };
  }
  for (const int loser : {0, 1}) drop_out(guest(loser));
  EXPECT_GT(results_seen, 0);
}

TEST_F(ALandedRoyale, HasALatecomerWatchAndThenPlayTheNext) {
  land(2, 1);
  Guest& late = arena->join({.session = {.name = "Late"}});
  EXPECT_NE(watched_by(late), nobody);
  EXPECT_FALSE(arena->player(late).alive());
  guest(1).session->leave(arena->now());
  ASSERT_TRUE(arena->run_until([&] { return arena->world().status.dropping; }, 1min));
  EXPECT_THAT(arena->results.at(0).players,
              testing::ElementsAre(testing::Field(&ResultRow::name, "P0"), testing::Field(&ResultRow::name, "P1")));
  EXPECT_TRUE(arena->run_until([&] { return late.playing() && arena->player(late).gliding(); }));
}

}  // namespace
}  // namespace gridfire
