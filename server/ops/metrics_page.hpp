#pragma once

#include <map>
#include <span>

#include "server/ops/http_server.hpp"

namespace prometheus {
class Registry;
}

namespace gridfire {

/// Writes one reading of a program's metrics in Prometheus' text format.
class MetricsPage {
 public:
  using Labels = std::map<std::string, std::string>;

  /// Every name starts with `prefix`.
  explicit MetricsPage(std::string prefix);
  ~MetricsPage();

  void gauge(const std::string& name, const char* help, int value, const Labels& labels = {});
  void total(const std::string& name, const char* help, auto value, const Labels& labels = {}) {
    add_total(name, help, static_cast<double>(value), labels);
  }
  /// `counts` has one more than `bounds`, for the rest.
  void histogram(const std::string& name, const char* help, std::span<const double> bounds,
                 std::span<const std::uint64_t> counts, double sum);

  [[nodiscard]] std::string text() const;

 private:
  void add_total(const std::string& name, const char* help, double value, const Labels& labels);

  std::string prefix_;
  std::unique_ptr<prometheus::Registry> registry_;
};

/// Serves what `page` gives at /metrics, from another thread. Throws `Error` if it cannot listen there.
std::unique_ptr<HttpServer> serve_metrics(const Address& bind, std::function<std::string()> page);

}  // namespace gridfire
