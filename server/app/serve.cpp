#include "server/app/serve.hpp"

#include "common/io/process.hpp"
#include "server/app/console.hpp"
#include "server/db/data_folder.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/queued_log.hpp"
#include "server/ops/report.hpp"
#include "server/runtime/disk_recorder.hpp"
#include "server/runtime/game_setup.hpp"
#include "server/runtime/server.hpp"

namespace gridfire {
namespace {

JsonFields notice_event(const std::string& message) { return {{"event", "notice"}, {"message", message}}; }

/// A `Server` with what a program of its own adds: signals, the console, the log, its parent, metrics and Agones.
class ServerProgram {
 public:
  ServerProgram(const ServerSettings& settings, std::function<ServerSettings()> reread, bool managed)
      : log_lines_(settings.log_format), log_(log_lines_.log()) {
    if (managed) {
      parent_.emplace(std::bind_front(write_to, StandardStream::output),
                      [](std::int64_t count) { return json_line(notice_event(lines_dropped(count))); });
    }
    // The UPnP library prints its failures, which would break the log's format. `RouterPort` reports them properly.
    if (settings.upnp) discard_library_errors();
    if (settings.metrics_port)
      metrics_.emplace(Address{.ip = settings.metrics_bind.ip, .port = *settings.metrics_port});
    server_.emplace(loop_, settings, log_, options(settings, std::move(reread)));
    if (metrics_) log_.info("start", "Metrics are at http://{}/metrics", metrics_->address().to_string());
    if (settings.agones_port) {
      agones_.emplace(Agones::Options{*settings.agones_port, server_->host().status().max_players,
                                      key_to_text(server_->key()), settings.agones_linger},
                      log_);
    }
  }

  void run() {
    const Console console(
        loop_, [this](const std::string& line) { obey(line, "console"); },
        [this] {
          if (parent_) loop_.stop();
        });
    const ServerAccess access = server_->start();
    report_to_parent({{"event", "ready"},
                      {"port", std::int64_t{access.local.port}},
                      {"invite", access.best.to_string()},
                      {"local_invite", access.local.to_string()},
                      {"admin_token", access.admin_token}});
    loop_.run();
    server_->stop();
    server_.reset();
    if (lost_changes_) throw Error("{}", *lost_changes_);
  }

 private:
  ServerOptions options(const ServerSettings& settings, std::function<ServerSettings()> reread) {
    ServerOptions options{.for_game = parent_.has_value()};
    options.stop = [this] { loop_.stop(); };
    options.lost_changes = [this](const std::string& text) { lost_changes_ = text; };
    options.reread = std::move(reread);
    options.invited = [this](const Invitation& best) {
      report_to_parent({{"event", "invite"}, {"invite", best.invite.to_string()}});
    };
    options.notice = [this](const std::string& message) { report_to_parent(notice_event(message)); };
    if (metrics_) options.ticked = [this](const TickReport& tick) { metrics_->count_tick(tick.work, tick.skipped); };
    if (metrics_ || settings.agones_port) options.pulse = [this] { pulse(); };
    return options;
  }

  void pulse() {
    const Host& host = server_->host();
    if (metrics_) metrics_->publish(host.status(), host.counters(), log_lines_.dropped());
    if (!agones_) return;
    agones_->beat(host.status().players);
    if (agones_->finished()) loop_.stop();
  }

  void obey(const std::string& line, std::string_view issuer) {
    server_->command(
        line,
        [this](const CommandResult& result) {
          for (const std::string& reply : result.lines) {
            log_.write(result.ok ? Severity::info : Severity::warning, "console", reply);
          }
        },
        issuer);
  }

  void report_to_parent(const JsonFields& event) const {
    if (parent_) parent_->write(json_line(event));
  }

  EventLoop loop_;
  StopSignals signals_{loop_, [this] { loop_.stop(); }, [this] { obey("reload", "SIGHUP"); }};
  QueuedLog log_lines_;
  ServerLog log_;
  std::optional<LineWriter> parent_;
  std::optional<Metrics> metrics_;
  std::optional<Agones> agones_;
  std::optional<std::string> lost_changes_;
  std::optional<Server> server_;
};

}  // namespace

void serve(const std::function<ServerSettings()>& read, bool managed) {
  const ServerSettings settings = read();
  prepare_to_serve();
  return_large_blocks();
  ServerProgram(settings, read, managed).run();
}

void check_settings(const ServerSettings& settings) {
  const ServerLog log(settings.log_format);
  for (const std::string& warning : settings.warnings) log.write(Severity::warning, "settings", warning);
  const GameSetup setup(settings, settings.seed.value_or(0), log);
  setup.check_maps(0);
  const DataFolder folder(settings.data_path());
  folder.check([&](Severity severity, std::string_view text) { log.write(severity, "data", text); });
  for (const SaveRecord& record : folder.saves()) {
    if (record.state == SaveState::open) setup.check_saved_map(record.save.map);
  }
  if (!settings.record.empty()) check_record_target(settings.record);
  for (const auto& [name, value] : settings.account) print_line(fmt::format("{} = {}", name, value));
  print_line("The settings are good.");
}

}  // namespace gridfire
