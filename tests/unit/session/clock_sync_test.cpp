#include "client/session/clock_sync.hpp"

#include <gtest/gtest.h>

#include <map>

namespace gridfire {
namespace {

double in_ms(GameSpan span) { return span / 1ms; }

/// A client's clocks, and just enough of a server and a link to keep them going. Time moves in quarter milliseconds.
class ClockRig {
 public:
  void run(Duration length) {
    for (const Instant end = now_ + length; now_ < end; now_ += 250us) {
      if (now_ >= due(server_tick_ + Ticks{1})) tick();
      if (now_ >= next_frame_) frame();
    }
  }

  /// The server stands still, and then goes on from the same tick.
  void stall_server(Duration length) { server_start_ += length; }
  /// How far the player's own body is ahead of the server.
  [[nodiscard]] GameSpan lead() const { return clocks.own_time().time_since_epoch() - (last_frame_ - server_start_); }

  ClockSync clocks;
  Duration way_up{};
  Duration way_down{};
  Duration frame_length = 7ms;
  Ticks snapshot_interval{1};
  int snapshots_to_lose = 0;
  int late_inputs = 0;
  int starved_frames = 0;

 private:
  [[nodiscard]] Instant due(Tick tick) const {
    return server_start_ + std::chrono::ceil<Duration>(tick.time_since_epoch());
  }

  void tick() {
    server_tick_ += Ticks{1};
    Snapshot snapshot{.view = {.tick = server_tick_}};
    const auto input = input_arrivals_.find(server_tick_);
    late_inputs += input == input_arrivals_.end() || input->second > now_ ? 1 : 0;
    if (input != input_arrivals_.end()) {
      snapshot.input_timing = {server_tick_, std::chrono::floor<std::chrono::milliseconds>(now_ - input->second)};
    }
    if (number_of(server_tick_) % snapshot_interval.count() != 0) return;
    if (snapshots_to_lose > 0) {
      --snapshots_to_lose;
    } else {
      snapshots_.emplace(now_ + way_down, snapshot);
    }
  }

  void frame() {
    last_frame_ = now_;
    next_frame_ += frame_length;
    for (auto next = snapshots_.begin(); next != snapshots_.end() && next->first <= now_;
         next = snapshots_.erase(next)) {
      if (next->second.view.tick <= newest_) continue;
      newest_ = next->second.view.tick;
      clocks.on_snapshot(next->second, way_up + way_down, next->first);
    }
    if (!clocks.running()) return;
    clocks.on_frame(now_);
    starved_frames += clocks.drawn_time() > newest_ + GameSpan(1ms) ? 1 : 0;
    const Tick own = tick_before(clocks.own_time());
    for (made_ = std::clamp(made_, own - Ticks{30}, own); made_ < own;)
      input_arrivals_[made_ += Ticks{1}] = now_ + way_up;
    clocks.on_sent(own);
  }

  Instant now_{1h};
  Instant server_start_ = now_;
  Instant next_frame_ = now_;
  Instant last_frame_;
  Tick server_tick_;
  Tick newest_;
  Tick made_;
  std::multimap<Instant, Snapshot> snapshots_;
  std::map<Tick, Instant> input_arrivals_;
};

/// Runs until the clocks have settled, and forgets what went wrong before.
void settle(ClockRig& rig, Duration length = 5s) {
  rig.run(length);
  rig.late_inputs = rig.starved_frames = 0;
}

TEST(ARecentPeak, IgnoresOneOutlierFollowsALastingRiseAndThenForgetsIt) {
  RecentPeak delay(1ms);
  Instant now{1h};
  const auto sample = [&](GameSpan value, Duration length) {
    for (const Instant end = now + length; now < end; now += 10ms) delay.add(value, now);
  };
  sample(90ms, 10ms);
  sample(1ms, 10ms);
  EXPECT_EQ(delay.peak(), GameSpan(1ms));
  sample(20ms, 400ms);
  sample(1ms, 1s);
  EXPECT_EQ(delay.peak(), GameSpan(20ms));
  sample(1ms, 600ms);
  EXPECT_EQ(delay.peak(), GameSpan(1ms));
  EXPECT_EQ(delay.spread(), GameSpan{});
}

TEST(TheOwnClock, LeadsByTheWayUpAFrameAndLittleMore) {
  for (const Duration way_up : {0ms, 20ms, 120ms}) {
    for (const Duration frame_length : {4ms, 17ms, 33ms}) {
      ClockRig rig;
      rig.way_up = way_up;
      rig.way_down = 30ms;
      rig.frame_length = frame_length;
      settle(rig);
      rig.run(2s);
      EXPECT_NEAR(in_ms(rig.lead() - way_up - frame_length), 3, 2);
      EXPECT_EQ(rig.late_inputs, 0);
    }
  }
}

TEST(TheDrawnClock, TrailsByOneSnapshotAndLittleMore) {
  for (const Ticks interval : {Ticks{1}, Ticks{2}, Ticks{6}}) {
    ClockRig rig;
    rig.way_down = 30ms;
    rig.snapshot_interval = interval;
    settle(rig);
    rig.run(2s);
    EXPECT_NEAR(in_ms(rig.clocks.interpolation_delay() - interval), 2, 2);
    EXPECT_EQ(rig.starved_frames, 0);
  }
}

TEST(TheDrawnClock, IsNotSetBackByOneLostSnapshot) {
  ClockRig rig;
  settle(rig);
  const GameSpan before = rig.clocks.interpolation_delay();
  rig.snapshots_to_lose = 1;
  rig.run(500ms);
  EXPECT_NEAR(in_ms(rig.clocks.interpolation_delay() - before), 0, 1);
}

TEST(BothClocks, AreBackInStepASecondAfterTheServerStoodStill) {
  ClockRig rig;
  settle(rig);
  rig.stall_server(5s);
  settle(rig, 6s);
  rig.run(1s);
  EXPECT_LT(rig.lead(), GameSpan{4});
  EXPECT_EQ(rig.late_inputs, 0);
  EXPECT_EQ(rig.starved_frames, 0);
}

TEST(BothClocks, RunOnThroughASilenceAndAreBackInStepAsItEnds) {
  ClockRig rig;
  settle(rig);
  rig.snapshots_to_lose = 120;
  settle(rig, 2100ms);
  EXPECT_LE(in_ms(rig.clocks.interpolation_delay()), 150);
  rig.run(3s);
  EXPECT_LT(rig.clocks.interpolation_delay(), GameSpan{1.5});
  EXPECT_EQ(rig.late_inputs, 0);
  EXPECT_EQ(rig.starved_frames, 0);
}

}  // namespace
}  // namespace gridfire
