#include "server/ops/metrics.hpp"

#include <algorithm>

#include "common/core/version.hpp"

namespace gridfire {
namespace {

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

std::string Metrics::page_of(const Readings& readings) {
  const auto& [status, counters, ticks, dropped_log_lines] = readings;
  MetricsPage page("gridfire_");
  page.histogram("tick_seconds", "The work of one tick: receiving, simulating and sending.", tick_bounds, ticks.buckets,
                 in_seconds(ticks.work));
  page.gauge("info", "The release, and what is being played.", 1,
             {{"version", std::string(version())},
              {"map", std::string(status.map.str())},
              {"mode", std::string(name_of(status.mode))}});
  page.gauge("players", "People who are connected.", status.players);
  page.gauge("max_players", "The most people who can join.", status.max_players);
  page.gauge("bots", "Bots in the match.", status.bots);
  page.gauge("enemies", "Enemies alive.", status.enemies);
  page.total("skipped_seconds", "Time that was let go after stalls.", in_seconds(ticks.skipped));
  page.total("dropped_log_lines", "Log lines dropped because standard error did not take them.", dropped_log_lines);
  page.total("received_bytes", "UDP payload received.", counters.bytes_in);
  page.total("sent_bytes", "UDP payload sent.", counters.bytes_out);
  page.total("received_packets", "Datagrams received.", counters.packets_in);
  page.total("sent_packets", "Datagrams sent.", counters.packets_out);
  page.total("lost_packets", "Snapshots that were not acknowledged in time.", counters.packets_lost);
  page.total("refused_packets", "Junk, forgeries and handshakes over the limit.", counters.packets_refused);
  page.total("missed_inputs", "Ticks on which a player's input had not arrived.", counters.inputs_missed);
  page.total("snapshots", "Snapshots sent.", counters.snapshots);
  page.total("shed_snapshots", "Snapshots left out to keep up with the ticks.", counters.snapshots_shed);
  page.total("joins", "Players who joined.", counters.joins);
  page.total("timeouts", "Connections that fell silent.", counters.timeouts);
  for (std::size_t why = 0; why < disconnect_texts.size(); ++why) {
    page.total("partings", "Connections that were ended or refused.", counters.disconnects[why],
               {{"reason", std::string(disconnect_texts[why].label)}});
  }
  page.total("matches", "Matches finished.", counters.matches_finished);
  page.total("kills", "Players and enemies killed.", counters.kills);
  return page.text();
}

Metrics::Metrics(const Address& bind) : http_(serve_metrics(bind, [this] { return page_of(published()); })) {}

Metrics::Readings Metrics::published() {
  const std::lock_guard lock(mutex_);
  return published_;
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
