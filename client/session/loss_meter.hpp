#pragma once

#include <array>
#include <optional>

#include "common/net/acks.hpp"

namespace gridfire {

/// Measures the share of the server's recent packets that did not come. A packet counts as lost once a later one has
/// come, and takes that back if it arrives after all.
class LossMeter {
 public:
  /// Takes each packet at most once, as a `Connection` opens them.
  void count(PacketNumber number);
  [[nodiscard]] double loss() const { return loss_; }

 private:
  struct CountedLoss {
    PacketNumber number = -1;
    std::int64_t sample = 0;
  };

  void add_sample(bool lost);

  std::optional<PacketNumber> newest_;
  std::int64_t samples_ = 0;
  double loss_ = 0;
  /// A packet has the place of its number, which it keeps for as long as it can still be opened.
  std::array<CountedLoss, ack_window + 1> lost_;
};

}  // namespace gridfire
