#include "server/ops/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/version.hpp"

namespace gridfire {
namespace {

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

std::string Metrics::page_of(const Readings& readings) {
  prometheus::Registry registry;
  const auto gauge = [&](const std::string& name, const char* help, int value, const prometheus::Labels& labels = {}) {
    prometheus::BuildGauge().Name("gridfire_" + name).Help(help).Register(registry).Add(labels).Set(value);
  };
  const auto total = [&](const std::string& name, const char* help, auto value, const prometheus::Labels& labels = {}) {
    auto& family = prometheus::BuildCounter().Name("gridfire_" + name + "_total").Help(help).Register(registry);
    family.Add(labels).Increment(static_cast<double>(value));
  };

  const auto& [status, counters, ticks, dropped_log_lines] = readings;
  prometheus::BuildHistogram()
      .Name("gridfire_tick_seconds")
      .Help("The work of one tick: receiving, simulating and sending.")
      .Register(registry)
      .Add({}, prometheus::Histogram::BucketBoundaries(tick_bounds.begin(), tick_bounds.end()))
      .ObserveMultiple({ticks.buckets.begin(), ticks.buckets.end()}, in_seconds(ticks.work));
  gauge("info", "The release, and what is being played.", 1,
        {{"version", std::string(version())},
         {"map", std::string(status.map.str())},
         {"mode", std::string(name_of(status.mode))}});
  gauge("players", "People who are connected.", status.players);
  gauge("max_players", "The most people who can join.", status.max_players);
  gauge("bots", "Bots in the match.", status.bots);
  gauge("enemies", "Enemies alive.", status.enemies);
  total("skipped_seconds", "Time that was let go after stalls.", in_seconds(ticks.skipped));
  total("dropped_log_lines", "Log lines dropped because standard error did not take them.", dropped_log_lines);
  total("received_bytes", "UDP payload received.", counters.bytes_in);
  total("sent_bytes", "UDP payload sent.", counters.bytes_out);
  total("received_packets", "Datagrams received.", counters.packets_in);
  total("sent_packets", "Datagrams sent.", counters.packets_out);
  total("lost_packets", "Packets sent that were never acknowledged.", counters.packets_lost);
  total("refused_packets", "Junk, forgeries and handshakes over the limit.", counters.packets_refused);
  total("missed_inputs", "Ticks on which a player's input had not arrived.", counters.inputs_missed);
  total("snapshots", "Snapshots sent.", counters.snapshots);
  total("shed_snapshots", "Snapshots left out to keep up with the ticks.", counters.snapshots_shed);
  total("joins", "Players who joined.", counters.joins);
  total("timeouts", "Connections that fell silent.", counters.timeouts);
  for (std::size_t why = 0; why < disconnect_texts.size(); ++why) {
    total("partings", "Connections that were ended or refused.", counters.disconnects[why],
          {{"reason", std::string(disconnect_texts[why].label)}});
  }
  total("matches", "Matches finished.", counters.matches_finished);
  total("kills", "Players and enemies killed.", counters.kills);
  return prometheus::TextSerializer().Serialize(registry.Collect());
}

Metrics::Metrics(const Address& bind) : http_(listen(bind)) {}

HttpServer Metrics::listen(const Address& bind) {
  const auto answer = [this](const IncomingRequest& request) -> HttpResponse {
    if (request.path != "/metrics") return {.status = 404, .body = "The metrics are at /metrics.\n"};
    std::unique_lock lock(mutex_);
    const Readings readings = published_;
    lock.unlock();
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = page_of(readings)};
  };
  try {
    return {bind, answer};
  } catch (const Error& error) {
    throw Error("cannot serve metrics on {}: {}; choose another --metrics-port or --metrics-bind", bind.to_string(),
                error.what());
  }
}

void Metrics::count_tick(Duration work, Duration skipped) {
  ++ticks_.buckets[std::ranges::lower_bound(tick_bounds, in_seconds(work)) - tick_bounds.begin()];
  ticks_.work += work;
  ticks_.skipped += skipped;
}

void Metrics::publish(const ServerStatus& status, const HostCounters& counters, std::int64_t dropped_log_lines) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock) published_ = {status, counters, ticks_, dropped_log_lines};
}

}  // namespace gridfire
