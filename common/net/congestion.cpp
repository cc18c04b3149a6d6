#include "common/net/congestion.hpp"

#include <algorithm>
#include <cmath>

namespace gridfire {
namespace {

// Bytes a second.
constexpr double least_allowance = 1500;
constexpr double full_snapshots = 48'000;  ///< Loss alone never cuts below this.
constexpr double usual_allowance = 96'000;
constexpr double most_allowance = 2'000'000;

/// Unused allowance is kept this long, as senders wake only now and then.
constexpr Duration longest_burst = 60ms;
constexpr Duration most_debt = 250ms;
/// A delay that has outlasted this many periods and does not grow is a longer path, or someone else's queue.
constexpr int periods_to_accept_delay = 10;
/// Each packet has this weight in the average loss.
constexpr double loss_weight = 1.0 / 64;
/// The average passes this only after 19 are lost in a row.
constexpr double lasting_loss = 0.25;

double in_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

Congestion::Congestion(Duration first_rtt, Instant now)
    : paid_until_(now - longest_burst), allowance_(usual_allowance), rtt_(first_rtt), period_{.start = now} {}

void Congestion::measured(Duration rtt, Instant now) {
  if (latest_rtt_ < Duration::zero()) rtt_ = latest_rtt_ = rtt;
  rtt_ += (rtt - rtt_) / 8;
  jitter_ += (std::chrono::abs(rtt - latest_rtt_) - jitter_) / 16;
  latest_rtt_ = rtt;

  // Jitter only ever adds, so the least of a period shows the queue that stood through all of it.
  period_.least_rtt = std::min(period_.least_rtt, rtt);
  const Duration elapsed = now - period_.start;
  if (elapsed < std::clamp<Duration>(rtt_, 150ms, 400ms)) return;
  const bool was_silent = elapsed > 2s;
  if (!was_silent) review(elapsed);
  period_ = {.start = now};
}

void Congestion::sent(std::size_t bytes, Instant now) {
  const Duration cost(static_cast<Duration::rep>(static_cast<double>(bytes) * 1e9 / allowance_));
  paid_until_ = std::min(std::max(paid_until_, now - longest_burst) + cost, now + std::max(cost, most_debt));
  period_.sent += static_cast<std::uint32_t>(bytes);
}

void Congestion::acked(std::size_t bytes) {
  period_.acked += static_cast<std::uint32_t>(bytes);
  loss_ = loss_ < 1e-6 ? 0 : loss_ - loss_ * loss_weight;
  ++loss_samples_;
}

std::uint16_t Congestion::lost(std::size_t bytes) {
  period_.lost += static_cast<std::uint32_t>(bytes);
  loss_ += (1 - loss_) * loss_weight;
  return ++loss_samples_;
}

void Congestion::acked_late(std::size_t bytes, std::uint16_t loss_sample) {
  period_.acked += static_cast<std::uint32_t>(bytes);
  const auto samples_since = static_cast<std::uint16_t>(loss_samples_ - loss_sample);
  loss_ = std::max(loss_ - loss_weight * std::pow(1 - loss_weight, samples_since), 0.0);
}

void Congestion::review(Duration elapsed) {
  const Duration rtt = period_.least_rtt;
  empty_rtt_ = std::min(empty_rtt_, rtt);
  const Duration queue = rtt - empty_rtt_;
  const Duration tolerated = 40ms + std::min<Duration>(2 * jitter_, 100ms);
  const bool growing = rtt > previous_rtt_ + 4ms + jitter_ / 2;
  previous_rtt_ = rtt;

  const double sent_rate = period_.sent / in_seconds(elapsed);
  const double acked_rate = period_.acked / in_seconds(elapsed);
  const bool wants_more = sent_rate > 0.7 * allowance_;
  const bool overflowing = period_.lost > period_.acked / 2;

  if (queue > tolerated) {
    periods_growing_ = growing ? std::min(periods_growing_ + 1, 2) : 0;
    periods_queued_ = std::min(periods_queued_ + 1, periods_to_accept_delay);
    // One step up may be a new route. It takes a second to count, unless we were pushing.
    if (periods_growing_ == 2 || (wants_more && (growing || overflowing))) {
      cut(sent_rate, acked_rate, queue);
    } else if (!growing && periods_queued_ == periods_to_accept_delay) {
      empty_rtt_ = rtt;
    }
    return;
  }

  periods_growing_ = periods_queued_ = 0;
  if (overflowing && (wants_more || loss_ > lasting_loss) && allowance_ > full_snapshots) {
    // A link with no queue to speak of shows its limit by loss alone. A short outage, as when a router changes its
    // port, shows none, and must not halve the snapshot rate.
    allowance_ = std::clamp(1.1 * acked_rate, full_snapshots, allowance_);
    found_limit_ = found_limit_ || wants_more;
  } else if (wants_more) {
    if (!found_limit_ || queue < tolerated / 2) allowance_ *= found_limit_ ? 1.08 : 1.6;
  } else if (allowance_ < usual_allowance) {
    allowance_ = std::min(1.2 * allowance_, usual_allowance);
  } else {
    allowance_ = std::max(0.95 * allowance_, usual_allowance);
    found_limit_ = found_limit_ && allowance_ > usual_allowance;
  }
  allowance_ = std::min(allowance_, most_allowance);
}

void Congestion::cut(double sent_rate, double acked_rate, Duration queue) {
  // A sender this slow cannot be the cause of the congestion.
  if (sent_rate < least_allowance) return;
  // While a queue stands, acks come at the rate of the narrowest link. Staying below that drains it.
  const double share = std::clamp(1 - in_seconds(queue), 0.6, 0.85);
  allowance_ = std::clamp(std::max(share * acked_rate, sent_rate / 4), least_allowance, allowance_);
  found_limit_ = true;
}

}  // namespace gridfire
