#pragma once

#include <cstddef>
#include <cstdint>

#include "common/core/time.hpp"

namespace gridfire {

/// Measures a path and decides how many bytes a second it may be sent. It goes by the queue that shows in the round
/// trip and not by loss, which on a radio link says nothing about load.
class Congestion {
 public:
  explicit Congestion(Duration first_rtt, Instant now);

  void measured(Duration rtt, Instant now);
  void sent(std::size_t bytes, Instant now);
  void acked(std::size_t bytes);
  /// Returns the number of this sample in the average of `loss`.
  std::uint16_t lost(std::size_t bytes);
  /// Stands in for `acked` where the packet was counted as lost, and takes that sample back.
  void acked_late(std::size_t bytes, std::uint16_t loss_sample);

  /// Whether the allowance has room for another packet.
  [[nodiscard]] bool may_send(Instant now) const { return paid_until_ <= now; }
  /// Bytes a second.
  [[nodiscard]] double allowance() const { return allowance_; }
  [[nodiscard]] Duration rtt() const { return rtt_; }
  [[nodiscard]] Duration jitter() const { return jitter_; }
  [[nodiscard]] double loss() const { return loss_; }

 private:
  /// What happened since the allowance was last reviewed.
  struct Period {
    Instant start;
    Duration least_rtt = Duration::max();
    std::uint32_t sent = 0;
    std::uint32_t acked = 0;
    std::uint32_t lost = 0;
  };

  void review(Duration elapsed);
  void cut(double sent_rate, double acked_rate, Duration queue);

  Instant paid_until_;
  double allowance_;
  double loss_ = 0;
  Duration rtt_;
  Duration jitter_{};
  Duration latest_rtt_{-1};  ///< Negative until one is measured.
  Period period_;
  Duration empty_rtt_ = Duration::max();  ///< The round trip when nothing is queued.
  Duration previous_rtt_{};
  int periods_growing_ = 0;
  int periods_queued_ = 0;
  std::uint16_t loss_samples_ = 0;  ///< It wraps.
  bool found_limit_ = false;
};

}  // namespace gridfire
