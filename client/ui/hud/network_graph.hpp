#pragma once

#include "client/session/link_report.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// Plots the last seconds of the round trip, the loss, the interpolation delay and the corrections.
class NetworkGraph {
 public:
  void sample(const LinkReport& report, Instant now);
  /// Takes its place from the top of `room`.
  void draw(Canvas& canvas, Box& room) const;

 private:
  static constexpr std::size_t samples_kept = 64;
  static constexpr std::size_t measures = 4;

  /// Each holds the worst values of its interval. The newest is last.
  std::array<std::array<float, measures>, samples_kept> samples_{};
  Instant sampled_;
  Instant counted_;
  bool relayed_ = false;
  LinkReport counts_;
  int frames_ = 0;
  float frame_rate_ = 0;
  float kilobytes_in_ = 0;
  float kilobytes_out_ = 0;
};

}  // namespace gridfire
