#include <gmock/gmock.h>

#include "tests/support/arena/delay_trial.hpp"
#include "tests/support/arena/feel_trial.hpp"

namespace gridfire {
namespace {

constexpr int presses = 60;

double snapshots_in_a_second(Arena& arena, const Guest& guest) {
  const std::int64_t before = guest.session->report().snapshots;
  arena.run(1s);
  return static_cast<double>(guest.session->report().snapshots - before);
}

TEST(OnACleanLink, AKeyShowsOnAnotherScreenWithin35MsOfTheOwnOne) {
  for (const double frames_per_second : {60, 144, 240}) {
    const KeyToScreen times = time_key_to_screen({.frames_per_second = frames_per_second}, presses);
    EXPECT_LE(times.added, 35ms) << frames_per_second;
    EXPECT_LE(times.other, 50ms) << frames_per_second;
    EXPECT_LT(times.ping, 3ms) << frames_per_second;
  }
}

TEST(OnACleanLink, AGameThatTimesItsOwnFramesAddsLittleMoreThanATick) {
  EXPECT_LE(time_key_to_screen({.drawing_time = 4ms}, presses).added, 20ms);
}

TEST(OnACleanLink, NoInputIsLateAndNobodyIsDrawnAstrayAtAnyFrameRateOrWithLateTicks) {
  for (const Conditions& conditions : {Conditions{.frames_per_second = 30}, Conditions{.frames_per_second = 240},
                                       Conditions{.drawing_time = 4ms}, Conditions{.tick_jitter = 12ms}}) {
    const FeelResult result = run_feel_trial({.conditions = conditions, .length = 15s, .enemies = 0});
    EXPECT_EQ(result.late_inputs.part, 0);
    EXPECT_EQ(result.feel.stutters.part, 0);
    EXPECT_GT(result.motion.overshoots.whole, 500);
    EXPECT_LT(result.motion.overshoots.percent(), 0.1);
  }
}

TEST(OnAHomeLink, TheNetcodeAddsAtMost50MsToTheLinksOwnTime) {
  const KeyToScreen times = time_key_to_screen({home_link}, presses);
  EXPECT_LE(times.added, home_link.delay_ms * 1ms + 50ms);
  EXPECT_LT(abs(times.ping - home_link.delay_ms * 1ms), 3ms);
}

TEST(OnALinkTooLongToRewindFully, TheHitsOnPlayersThatAreDrawnStillCount) {
  const Share hits = run_feel_trial({.conditions = {awful_link}, .enemies = 0}).feel.player_hits;
  EXPECT_GT(hits.whole, 50);
  EXPECT_GT(hits.percent(), 90);
}

TEST(OnePlayersBadLink, DelaysNobodyElse) {
  EXPECT_EQ(time_key_to_screen({.neighbour = awful_link}, 20).other, time_key_to_screen({}, 20).other);
}

TEST(ALinkThatTurnsBadOrRecovers, IsFollowedWithinThreeSecondsWithoutAJump) {
  for (const auto& [from, to] : {std::pair(clean_link, awful_link), std::pair(awful_link, clean_link)}) {
    const LinkChange change = follow_link_change(from, to, 3);
    EXPECT_LT(change.followed_after, 3s);
    EXPECT_GT(change.slowest, 0.7);
    EXPECT_LT(change.fastest, 1.3);
  }
}

TEST(TheMotionAudit, NoticesPlayersWhoAreDrawnByGuesswork) {
  Arena arena(open_map({20, 16}));
  MotionAudit audit(arena);
  arena.join({.style = Style::roam});
  audit.watch(arena.join({.link = {.loss = 0.3, .burst = 20}}));
  audit.run(20s);
  EXPECT_GT(audit.errors().overshoots.percent(), 2);
  EXPECT_GT(audit.errors().jolts.percent(), 2);
}

TEST(Inputs, AreAlwaysInTimeOnAClockThatDrifts) {
  for (const double rate : {0.995, 1.0, 1.005}) {
    Arena arena(open_map({20, 20}));
    Guest& guest = arena.join({.link = {.delay = 50ms}, .clock_rate = rate});
    arena.run(5s);
    guest.on_frame = [&](const Frame&) { ASSERT_LT(guest.session->report().input_margin, Ticks{3}); };
    arena.run(20s);
    EXPECT_EQ(arena.host().counters().inputs_missed, 0) << rate;
  }
}

TEST(TheInterpolationDelay, GrowsWithJitter) {
  Arena arena(open_map({20, 20}));
  const Guest& steady = arena.join({.link = {.delay = 60ms}});
  const Guest& shaky = arena.join({.link = {.delay = 60ms, .jitter = 50ms}});
  arena.run(10s);
  EXPECT_LT(steady.session->report().interpolation_delay, 20ms);
  EXPECT_GT(shaky.session->report().interpolation_delay, 40ms);
}

TEST(TheScoreboard, ShowsEachLinksRoundTripWithoutAnyWaiting) {
  Arena arena(open_map({20, 20}));
  const Guest& near = arena.join({.link = {.delay = 20ms}, .frames_per_second = 30});
  Guest& recovered = arena.join({.link = {.delay = 5ms}});
  arena.run(2s);
  recovered.set_link({});
  arena.run(2s);
  const auto& rows = near.session->hud_state().scoreboard.rows;
  ASSERT_EQ(rows.size(), 2);
  EXPECT_NEAR(rows[0].ping_ms, 40, 6);
  EXPECT_LT(rows[1].ping_ms, 3);
}

TEST(AtThirtySnapshotsASecond, InputsComeInPairsAndInTime) {
  HostSettings settings = quiet_settings();
  settings.snapshot_rate = 30;
  Arena arena(open_map({20, 20}), settings);
  const Guest& guest = arena.join({.style = Style::roam, .frames_per_second = 59.9});
  arena.run(3s);
  const std::int64_t packets = arena.host().counters().packets_in;
  EXPECT_NEAR(snapshots_in_a_second(arena, guest), 30, 1);
  EXPECT_NEAR(static_cast<double>(arena.host().counters().packets_in - packets), 30, 1);
  arena.run(20s);
  EXPECT_EQ(arena.host().counters().inputs_missed, 0);
}

TEST(ATick, CanWaitForTheNextExactlyWhenItSendsNoSnapshot) {
  for (const int rate : {30, 60}) {
    HostSettings settings = quiet_settings();
    settings.snapshot_rate = rate;
    Arena arena(open_map({20, 20}), settings);
    arena.join({});
    arena.run(1s);
    for (int tick = 0; tick < 20; ++tick) {
      const bool can_wait = arena.host().next_tick_can_wait();
      const HostCounters before = arena.host().counters();
      ASSERT_TRUE(arena.run_until([&] { return arena.host().counters().ticks > before.ticks; }, 1s));
      ASSERT_EQ(arena.host().counters().ticks, before.ticks + 1);
      EXPECT_EQ(can_wait, arena.host().counters().snapshots == before.snapshots) << rate;
    }
  }
}

TEST(AtThirtySnapshotsASecond, NoInputIsLateAsALossyLinkMendsAndPairsBegin) {
  HostSettings settings = quiet_settings();
  settings.snapshot_rate = 30;
  Arena arena(open_map({20, 20}), settings);
  Guest& guest = arena.join({.link = {.loss = 0.2}, .frames_per_second = 144});
  arena.run(5s);
  guest.set_link({});
  arena.run(1s);
  const std::int64_t missed = arena.host().counters().inputs_missed;
  arena.run(20s);
  EXPECT_EQ(arena.host().counters().inputs_missed, missed);
}

TEST(ALinkThatCannotBearTheFullRate, GetsHalfOfItWhileOthersKeepTheirs) {
  HostSettings settings = quiet_settings();
  settings.match.enemies = 100;
  // The whole map is in view from anywhere, so the snapshots are large wherever the enemies gather.
  Arena arena(open_map({19, 11}), settings);
  const Guest& strong = arena.join();
  Guest& narrow = arena.join();
  narrow.down.faults = {.bytes_per_second = 6000};
  arena.run(30s);
  EXPECT_NEAR(snapshots_in_a_second(arena, strong), 60, 1);
  EXPECT_LT(narrow.session->report().snapshots, 40 * 31);
  narrow.down.faults = {};
  arena.run(35s);
  EXPECT_NEAR(snapshots_in_a_second(arena, narrow), 60, 1);
}

}  // namespace
}  // namespace gridfire
