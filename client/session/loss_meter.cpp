#include "client/session/loss_meter.hpp"

#include <cmath>

namespace gridfire {
namespace {

/// Each packet has this weight in the average.
constexpr double loss_sample_weight = 1.0 / 128;
/// An outage counts as no more losses than this, so that the figure soon recovers.
constexpr PacketNumber most_losses_in_a_gap = 8;

}  // namespace

void LossMeter::add_sample(bool lost) {
  loss_ += ((lost ? 1 : 0) - loss_) * loss_sample_weight;
  ++samples_;
}

void LossMeter::count(PacketNumber number) {
  const PacketNumber newest = newest_.value_or(number - 1);
  if (number <= newest) {
    const CountedLoss& counted = lost_[number % std::ssize(lost_)];
    if (counted.number != number) return;
    const double share = loss_sample_weight * std::pow(1 - loss_sample_weight, samples_ - counted.sample);
    loss_ = std::max(loss_ - share, 0.0);
    return;
  }
  for (PacketNumber missing = std::max(newest + 1, number - most_losses_in_a_gap); missing < number; ++missing) {
    add_sample(true);
    lost_[missing % std::ssize(lost_)] = {missing, samples_};
  }
  add_sample(false);
  newest_ = number;
}

}  // namespace gridfire
