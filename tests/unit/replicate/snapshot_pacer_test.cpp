#include "server/replicate/snapshot_pacer.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

/// Runs the pacer for a second, and counts the snapshots of the last player.
int snapshots_in_a_second(SnapshotPacer& pacer, int players, Duration late = {}, bool strong_link = true) {
  int count = 0;
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    pacer.begin_tick(players, late);
    count += pacer.due(entity_at(players - 1), strong_link) ? 1 : 0;
  }
  return count;
}

TEST(TheSnapshotRate, SuitsTheCrowdAndTheLinkByDefault) {
  SnapshotPacer pacer(std::nullopt);
  EXPECT_EQ(snapshots_in_a_second(pacer, 64), 60);
  EXPECT_EQ(snapshots_in_a_second(pacer, 65), 30);
  EXPECT_EQ(snapshots_in_a_second(pacer, 2), 60);
  EXPECT_EQ(snapshots_in_a_second(pacer, 2, {}, false), 30);
  EXPECT_FALSE(pacer.shedding());
}

TEST(TheSnapshotRate, IsWhatTheHostAskedForInAnyCrowd) {
  for (const int rate : {30, 60}) {
    SnapshotPacer pacer(rate);
    EXPECT_EQ(snapshots_in_a_second(pacer, 2), rate);
    EXPECT_EQ(snapshots_in_a_second(pacer, 1000), rate);
    EXPECT_EQ(snapshots_in_a_second(pacer, 2, {}, false), 30);
  }
}

TEST(TheSnapshotRate, FallsToFiveWhileTicksRunLateAndThenRecovers) {
  SnapshotPacer pacer(std::nullopt);
  snapshots_in_a_second(pacer, 8, 50ms);
  EXPECT_NEAR(snapshots_in_a_second(pacer, 8, 50ms), 5, 1);
  EXPECT_TRUE(pacer.shedding());
  for (int second = 0; second < 4; ++second) snapshots_in_a_second(pacer, 8);
  EXPECT_EQ(snapshots_in_a_second(pacer, 8), 60);
}

TEST(TheSnapshotRate, StaysAsItIsWhileTheServerCatchesUpAfterOneStall) {
  SnapshotPacer pacer(std::nullopt);
  for (Duration late = 200ms; late > 0ms; late -= 15ms) {
    pacer.begin_tick(8, late);
    EXPECT_FALSE(pacer.shedding());
  }
}

TEST(ALinkThatKeepsFailingAtTheFullRate, IsTriedLessAndLessOftenUntilItHoldsForAMinute) {
  FullRateBackoff backoff;
  Instant now{1h};
  const auto wait_after_a_failure = [&] {
    const Instant failed = now;
    for (backoff.observe(false, now); !backoff.full_rate();) backoff.observe(true, now += 1s);
    return now - failed;
  };
  for (const Duration wait : {2s, 4s, 8s, 16s, 32s, 60s, 60s}) EXPECT_EQ(wait_after_a_failure(), wait);
  now += 61s;
  EXPECT_EQ(wait_after_a_failure(), 2s);
}

TEST(ACrowdsSnapshots, AreSpreadOverBothTicks) {
  SnapshotPacer pacer(std::nullopt);
  pacer.begin_tick(1000, {});
  int due = 0;
  for (int slot = 0; slot < 1000; ++slot) due += pacer.due(entity_at(slot), true) ? 1 : 0;
  EXPECT_NEAR(due, 500, 40);
}

}  // namespace
}  // namespace gridfire
