#pragma once

#include <mutex>

#include "server/host/host.hpp"
#include "server/ops/metrics_page.hpp"

namespace gridfire {

/// Serves Prometheus' /metrics from another thread. The game only hands over numbers, and never waits to do so.
class Metrics {
 public:
  /// Throws `Error` if it cannot listen there.
  explicit Metrics(const Address& bind);

  [[nodiscard]] const Address& address() const { return http_->address(); }

  void count_tick(Duration work, Duration skipped);
  /// Puts these and the ticks on the page. If it is being read just then, the next call does.
  void publish(const ServerStatus& status, const HostCounters& counters, std::int64_t dropped_log_lines);

 private:
  /// The upper bounds of the tick histogram's buckets, in seconds. One more bucket takes the rest.
  static constexpr std::array tick_bounds{0.0001, 0.00025, 0.0005, 0.001,  0.002, 0.004, 0.006, 0.008,
                                          0.01,   0.012,   0.014,  0.0167, 0.025, 0.05,  0.1,   0.25};

  struct TickTotals {
    std::array<std::uint64_t, tick_bounds.size() + 1> buckets{};
    Duration work{};
    Duration skipped{};
  };

  struct Readings {
    ServerStatus status;
    HostCounters counters;
    TickTotals ticks;
    std::int64_t dropped_log_lines = 0;
  };

  static std::string page_of(const Readings& readings);
  Readings published();

  TickTotals ticks_;
  std::mutex mutex_;  ///< Guards `published_`.
  Readings published_;
  std::unique_ptr<HttpServer> http_;
};

}  // namespace gridfire
