#include "server/ops/metrics_page.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "common/core/error.hpp"

namespace gridfire {

MetricsPage::MetricsPage(std::string prefix)
    : prefix_(std::move(prefix)), registry_(std::make_unique<prometheus::Registry>()) {}

MetricsPage::~MetricsPage() = default;

void MetricsPage::gauge(const std::string& name, const char* help, int value, const Labels& labels) {
  prometheus::BuildGauge().Name(prefix_ + name).Help(help).Register(*registry_).Add(labels).Set(value);
}

void MetricsPage::add_total(const std::string& name, const char* help, double value, const Labels& labels) {
  prometheus::BuildCounter()
      .Name(prefix_ + name + "_total")
      .Help(help)
      .Register(*registry_)
      .Add(labels)
      .Increment(value);
}

void MetricsPage::histogram(const std::string& name, const char* help, std::span<const double> bounds,
                            std::span<const std::uint64_t> counts, double sum) {
  prometheus::BuildHistogram()
      .Name(prefix_ + name)
      .Help(help)
      .Register(*registry_)
      .Add({}, prometheus::Histogram::BucketBoundaries(bounds.begin(), bounds.end()))
      .ObserveMultiple({counts.begin(), counts.end()}, sum);
}

std::string MetricsPage::text() const { return prometheus::TextSerializer().Serialize(registry_->Collect()); }

std::unique_ptr<HttpServer> serve_metrics(const Address& bind, std::function<std::string()> page) {
  const auto answer = [page = std::move(page)](const IncomingRequest& request) -> HttpResponse {
    if (request.path != "/metrics") return {.status = 404, .body = "The metrics are at /metrics.\n"};
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = page()};
  };
  try {
    return std::make_unique<HttpServer>(bind, answer);
  } catch (const Error& error) {
    throw Error("cannot serve metrics on {}: {}; choose another --metrics-port or --metrics-bind", bind.to_string(),
                error.what());
  }
}

}  // namespace gridfire
