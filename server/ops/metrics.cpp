#include "server/ops/metrics.hpp"

#include <httplib.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <mutex>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/version.hpp"

namespace gridfire {
namespace {

struct Readings {
  ServerStatus status;
  HostCounters counters;
  Duration skipped{};
  std::int64_t dropped_log_lines = 0;
};

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

std::vector<prometheus::MetricFamily> families_of(const Readings& readings) {
  prometheus::Registry registry;
  const auto gauge = [&](const std::string& name, const char* help, int value, const prometheus::Labels& labels = {}) {
    prometheus::BuildGauge().Name("gridfire_" + name).Help(help).Register(registry).Add(labels).Set(value);
  };
  const auto total = [&](const std::string& name, const char* help, auto value, const prometheus::Labels& labels = {}) {
    auto& family = prometheus::BuildCounter().Name("gridfire_" + name + "_total").Help(help).Register(registry);
    family.Add(labels).Increment(static_cast<double>(value));
  };

  const auto& [status, counters, skipped, dropped_log_lines] = readings;
  gauge("info", "The release, and what is being played.", 1,
        {{"version", std::string(version())},
         {"map", std::string(status.map.str())},
         {"mode", std::string(name_of(status.mode))}});
  gauge("players", "People who are connected.", status.players);
  gauge("max_players", "The most people who can join.", status.max_players);
  gauge("bots", "Bots in the match.", status.bots);
  gauge("enemies", "Enemies alive.", status.enemies);
  total("skipped_seconds", "Time that was let go after stalls.", in_seconds(skipped));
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
  return registry.Collect();
}

}  // namespace

struct Metrics::State {
  prometheus::Registry registry;
  prometheus::Histogram& ticks =
      prometheus::BuildHistogram()
          .Name("gridfire_tick_seconds")
          .Help("The work of one tick: receiving, simulating and sending.")
          .Register(registry)
          .Add({}, prometheus::Histogram::BucketBoundaries{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.006, 0.008,
                                                           0.01, 0.012, 0.014, 0.0167, 0.025, 0.05, 0.1, 0.25});
  std::mutex mutex;
  Readings readings;
  Address address;
  httplib::Server http;
  std::jthread thread;

  std::string page() {
    std::unique_lock lock(mutex);
    const Readings copy = readings;
    lock.unlock();
    const prometheus::TextSerializer serializer;
    return serializer.Serialize(registry.Collect()) + serializer.Serialize(families_of(copy));
  }
};

Metrics::Metrics(const Address& bind) : state_(std::make_unique<State>()) {
  httplib::Server& http = state_->http;
  http.new_task_queue = [] { return new httplib::ThreadPool(2); };
  // A stopping server waits for open connections, so none may stay long.
  http.set_keep_alive_max_count(1);
  http.set_keep_alive_timeout(1);
  http.set_read_timeout(500ms);
  http.set_write_timeout(500ms);
  http.set_payload_max_length(1024);
  // The default, SO_REUSEPORT, would let two servers share the port unnoticed.
  http.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http.Get("/metrics", [this](const httplib::Request&, httplib::Response& response) {
    response.set_content(state_->page(), "text/plain; version=0.0.4; charset=utf-8");
  });

  const int port = bind.port == 0                                   ? http.bind_to_any_port(bind.ip_string())
                   : http.bind_to_port(bind.ip_string(), bind.port) ? bind.port
                                                                    : -1;
  if (port < 0) {
    throw Error(
        "cannot serve metrics on {}: the TCP port is in use, or the address is not this machine's; "
        "choose another --metrics-port or --metrics-bind",
        bind.to_string());
  }
  state_->address = {.ip = bind.ip, .port = static_cast<std::uint16_t>(port)};
  state_->thread = std::jthread([&http] { http.listen_after_bind(); });
  // Until it runs, `stop` would do nothing.
  while (!http.is_running()) std::this_thread::sleep_for(1ms);
}

Metrics::~Metrics() { state_->http.stop(); }

const Address& Metrics::address() const { return state_->address; }

void Metrics::count_tick(Duration work, Duration skipped) {
  state_->ticks.Observe(in_seconds(work));
  const std::lock_guard lock(state_->mutex);
  state_->readings.skipped += skipped;
}

void Metrics::publish(const ServerStatus& status, const HostCounters& counters, std::int64_t dropped_log_lines) {
  const std::lock_guard lock(state_->mutex);
  state_->readings.status = status;
  state_->readings.counters = counters;
  state_->readings.dropped_log_lines = dropped_log_lines;
}

}  // namespace gridfire
