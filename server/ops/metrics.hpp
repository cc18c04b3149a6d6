#pragma once

#include <memory>

#include "server/host/host.hpp"

namespace gridfire {

/// Serves Prometheus' /metrics from threads of its own. The game only hands over numbers.
class Metrics {
 public:
  /// Throws `Error` if it cannot listen there.
  explicit Metrics(const Address& bind);
  ~Metrics();

  [[nodiscard]] const Address& address() const;

  void count_tick(Duration work, Duration skipped);
  void publish(const ServerStatus& status, const HostCounters& counters, std::int64_t dropped_log_lines);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
