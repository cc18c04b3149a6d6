#include "client/session/pace.hpp"

#include <algorithm>
#include <span>

namespace gridfire {
namespace {

constexpr double most_pace_change = 0.03;
constexpr GameSpan snapshot_period{2};
constexpr GameSpan least_delay = 50ms;
constexpr GameSpan most_delay = 150ms;
/// A clock that is this far from its target jumps there.
constexpr GameSpan too_far{12};
/// The most that inputs are sent ahead of what the round trip alone asks for.
constexpr GameSpan most_spare{10};
constexpr int most_late_in_a_row = 15;

void approach(GameSpan& offset, GameSpan target, GameSpan elapsed) {
  const GameSpan error = target - offset;
  const GameSpan most = elapsed * most_pace_change;
  // Within a tick of the target it eases in.
  offset += abs(error) > too_far ? error : most * std::clamp(error.count(), -1.0, 1.0);
}

}  // namespace

void Pace::start(const Reading& reading, Instant now) {
  *this = {};
  running_ = true;
  origin_ = now;
  base_ = arrival_offset_ = reading.tick.time_since_epoch();
  const bool far = reading.round_trip > 50ms;
  own_offset_ = own_target_ = arrival_offset_ + reading.round_trip + GameSpan{far ? 5 : 4};
  drawn_offset_ = drawn_target_ = arrival_offset_ - snapshot_period * (far ? 3 : 2);
  offset_at_input_.fill(static_cast<float>((own_offset_ - base_).count()));
}

void Pace::hear(const Reading& reading, Instant now) {
  const GameSpan surprise = reading.tick.time_since_epoch() - GameSpan(now - origin_) - arrival_offset_;
  // One late burst is the link's doing. Several snapshots running mean that the server's clock stood still, or ours.
  surprises_ = abs(surprise) > too_far ? surprises_ + 1 : 0;
  if (!running_ || surprises_ > (surprise > GameSpan{} ? 0 : 5)) return start(reading, now);
  if (surprises_ > 0) return;

  const double weight = 1.0 / static_cast<double>(std::min<std::size_t>(++heard_ + 1, 32));
  arrival_offset_ += surprise * weight;
  jitter_ += (abs(surprise) - jitter_) * weight;
  // Two snapshots ride out one loss, and extrapolation the rarer runs of them.
  drawn_target_ = arrival_offset_ - std::clamp(snapshot_period * 2 + jitter_ * 2, least_delay, most_delay);
  learn_lead(reading);
}

void Pace::learn_lead(const Reading& reading) {
  const GameSpan by_round_trip = arrival_offset_ + reading.round_trip;
  if (reading.inputs_ahead) {
    const Tick newest = reading.tick + Ticks{*reading.inputs_ahead};
    const float offset = offset_at_input_[number_of(newest) % offset_at_input_.size()];
    needed_offsets_[needed_count_++ % needed_offsets_.size()] = offset - static_cast<float>(*reading.inputs_ahead);
  }
  if (reading.inputs_ahead && needed_count_ % 8 == 0) {
    // Be in time for all but the worst one in fifty, with a tick to spare.
    const auto needed = std::span(needed_offsets_).first(std::min(needed_count_, needed_offsets_.size()));
    std::array<float, 3> worst{};
    std::ranges::partial_sort_copy(needed, worst, std::greater());
    own_target_ = base_ + GameSpan(worst[needed.size() / 50]) + GameSpan{1};
  }
  own_target_ = std::clamp(own_target_, by_round_trip, by_round_trip + most_spare);
  // While every input comes late, every snapshot corrects the body. One skip ahead is less to bear than seconds of
  // that.
  late_in_a_row_ = reading.inputs_ahead.value_or(0) < 0 ? late_in_a_row_ + 1 : 0;
  if (late_in_a_row_ >= most_late_in_a_row) own_offset_ = std::max(own_offset_, own_target_);
}

void Pace::advance(Instant now) {
  const GameSpan elapsed = std::min<GameSpan>(now - origin_ - local_, 500ms);
  local_ = now - origin_;
  approach(own_offset_, own_target_, elapsed);
  approach(drawn_offset_, drawn_target_, elapsed);
}

void Pace::made_input(Tick tick) {
  offset_at_input_[number_of(tick) % offset_at_input_.size()] = static_cast<float>((own_offset_ - base_).count());
}

}  // namespace gridfire
