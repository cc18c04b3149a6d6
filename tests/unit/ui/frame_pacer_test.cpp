#include "client/game/frame_pacer.hpp"

#include <gtest/gtest.h>

#include "common/core/random.hpp"

namespace gridfire {
namespace {

TEST(FramePacing, IsEvenHoweverLongEachFrameAndWakeUpTakes) {
  Random random{1};
  for (const int rate : {30, 60, 144, 240}) {
    const Duration period = Duration(1s) / rate;
    FramePacer pacer;
    Instant due = pacer.advance(Instant(1h), rate);
    for (int frame = 0; frame < 1000; ++frame) {
      const Instant next = pacer.advance(due + period * random.below(100) / 100, rate);
      ASSERT_EQ(next - due, period) << rate;
      due = next;
    }
  }
}

TEST(FramePacing, DriftsIntoStepWithSnapshotsAtOneFrameATick) {
  constexpr Duration period = Duration(1s) / ticks_per_second;
  for (const Duration phase : {1ms, 8ms, 9ms, 16ms}) {
    FramePacer pacer;
    Instant due = pacer.advance(Instant(1h), 60);
    const Instant snapshot_by = due + phase;
    for (int frame = 0; frame < 20; ++frame) {
      const Instant next = pacer.advance(due, 60, snapshot_by);
      ASSERT_LE(abs(next - due - period), 500us);
      due = next;
    }
    EXPECT_EQ((due - snapshot_by) % period, 0ms);
  }
}

TEST(FramePacing, DoesNotHurryToMakeUpForAStall) {
  FramePacer pacer;
  const Instant late = pacer.advance(Instant(1h), 50) + 300ms;
  EXPECT_EQ(pacer.advance(late, 50), late);
  EXPECT_EQ(pacer.advance(late + 1ms, 50), late + 20ms);
}

}  // namespace
}  // namespace gridfire
