#include "client/session/clock_sync.hpp"

#include <algorithm>
#include <utility>

namespace gridfire {
namespace {

/// Inputs and snapshots are meant to arrive this long before they are needed, even on a perfect link.
constexpr GameSpan least_margin = 2ms;
/// On an unsteady link the next delay may pass the recent peak, so the spread is added to the margin, up to this.
constexpr GameSpan most_spread{2};
/// No link is given more than these, however bad it is.
constexpr GameSpan most_input_margin = 170ms;
constexpr GameSpan most_frame_time = 100ms;
constexpr GameSpan most_interpolation_delay = 150ms;

/// A clock closes its gap to the target at the pace that would take this long. It is quick to make room, because
/// packets are late meanwhile, and slower to give it back.
constexpr GameSpan time_to_grow = 200ms;
constexpr GameSpan time_to_shrink = 400ms;
constexpr double most_speed_change = 0.25;
/// A gap this wide means that one side has stood still. The clock jumps over it.
constexpr GameSpan too_far = 400ms;

/// Moves `offset` towards `target`. A larger offset is the safer one.
void steer(GameSpan& offset, GameSpan target, GameSpan elapsed) {
  const GameSpan gap = target - offset;
  const double part = std::min(1.0, elapsed / (gap > GameSpan{} ? time_to_grow : time_to_shrink));
  const GameSpan most = elapsed * most_speed_change;
  offset += abs(gap) > too_far ? gap : std::clamp(gap * part, -most, most);
}

}  // namespace

void ClockSync::start(Tick tick, Duration round_trip, Instant arrival) {
  *this = {};
  origin_ = now_ = arrival;
  arrival_offset_ = tick.time_since_epoch();
  newest_.tick = newest_sent_ = tick;
  // Nothing is known yet but the round trip, so a long link is taken to be an unsteady one.
  const GameSpan guess{round_trip > 50ms ? 4 : 2};
  way_up_ = RecentPeak(input_offset_ = arrival_offset_ + round_trip + guess);
  way_down_ = RecentPeak(drawn_offset_ = guess - arrival_offset_);
  frame_time_ = RecentPeak(frame_offset_ = GameSpan{1});
}

void ClockSync::on_snapshot(const Snapshot& snapshot, Duration round_trip, Instant arrival) {
  const Tick tick = snapshot.view.tick;
  const auto surprise = [&] { return tick.time_since_epoch() - local(arrival) - arrival_offset_; };
  // A few late snapshots are the link's doing. More in a row mean that the server's clock has stood still.
  out_of_step_ = abs(surprise()) > too_far ? out_of_step_ + 1 : 0;
  if (!running() || surprise() > too_far || out_of_step_ > 5) start(tick, round_trip, arrival);
  if (out_of_step_ > 0) return;

  heard_ = std::min(heard_ + 1, 16);
  arrival_offset_ += surprise() / heard_;
  round_trip_ = round_trip;
  before_newest_ = std::exchange(newest_, {tick, arrival}).tick;
  if (const std::optional<InputTiming>& timing = snapshot.input_timing) {
    // The sample is a property of the link and not of this clock, so steering by it cannot make the clock oscillate.
    const TickAt& sent = inputs_sent_[number_of(timing->tick) % inputs_sent_.size()];
    if (sent.tick == timing->tick) way_up_.add(sent.tick.time_since_epoch() - timing->early - local(sent.at), arrival);
  }
}

void ClockSync::on_frame(Instant now) {
  // A snapshot that only just made this frame might have missed it, so it does not count yet.
  const Tick newest = now - newest_.at < least_margin ? before_newest_ : newest_.tick;
  way_down_.add(local(now) - newest.time_since_epoch(), now);
  advance(now);
  in_frame_ = true;
}

void ClockSync::between_frames(Instant now) {
  advance(now);
  in_frame_ = false;
}

void ClockSync::advance(Instant now) {
  const GameSpan elapsed = std::max<GameSpan>(now - std::exchange(now_, now), {});
  if (in_frame_) frame_time_.add(elapsed, now);
  steer(frame_offset_, std::min(frame_time_.peak(), most_frame_time), elapsed);
  steer(pair_offset_, GameSpan{pairs_allowed_ ? 1 : 0}, elapsed);

  const GameSpan usual_way_up = arrival_offset_ + round_trip_;
  const GameSpan spread = std::min(way_up_.spread(), most_spread);
  const GameSpan way_up = way_up_.peak() + spread + least_margin;
  steer(input_offset_, std::clamp(way_up, usual_way_up, usual_way_up + most_input_margin), elapsed);

  // A late snapshot costs only a little extrapolation, so the way down gets no more unless the link is very unsteady.
  const GameSpan way_down = way_down_.peak() + std::max(spread - GameSpan{1}, GameSpan{});
  steer(drawn_offset_, std::min(way_down, most_interpolation_delay - arrival_offset_), elapsed);
}

void ClockSync::on_sent(Tick newest) {
  const Tick known = std::max(std::exchange(newest_sent_, newest), newest - Ticks(inputs_sent_.size()));
  for (Tick tick = known + Ticks{1}; tick <= newest; tick += Ticks{1}) {
    // A caller that oversleeps a deadline makes the way up longer.
    inputs_sent_[number_of(tick) % inputs_sent_.size()] = {tick, std::min(now_, deadline_of(tick))};
  }
}

Instant ClockSync::deadline_of(Tick tick) const { return now_ + std::chrono::ceil<Duration>(tick - deadline_time()); }

Instant ClockSync::next_snapshot_by() const {
  const GameSpan arrival = (newest_.tick + Ticks{1}).time_since_epoch() - arrival_offset_;
  return origin_ + std::chrono::ceil<Duration>(arrival + least_margin * 2);
}

}  // namespace gridfire
