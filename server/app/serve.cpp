#include "server/app/serve.hpp"

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/io/system.hpp"
#include "server/app/console.hpp"
#include "server/app/invite_printer.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/report.hpp"
#include "server/ops/upnp.hpp"
#include "server/recording/recorder.hpp"
#include "server/runtime/data_folder.hpp"
#include "server/runtime/game_setup.hpp"
#include "server/runtime/invitation.hpp"
#include "server/runtime/pacing.hpp"
#include "server/runtime/replay_file.hpp"

namespace gridfire {
namespace {

/// How often the metrics, Agones, the router and a watched map are seen to.
constexpr Duration chore_interval = 250ms;
constexpr Duration stall_warning_interval = 10s;
/// Two matches are in memory at each change of map. The heap would keep what the old one held.
constexpr Duration memory_release_interval = 10s;

/// A `Host` with its socket, its clock and its files. The game runs on the one thread that calls `run`.
class Server {
 public:
  Server(const ServerSettings& settings, bool managed)
      : settings_(settings),
        managed_(managed),
        log_(settings.log_format),
        folder_(settings.data_path()),
        setup_(settings, settings.seed.value_or(random_number() % 1'000'000'000), log_,
               managed ? GameSetup::Purpose::hosting_for_game : GameSetup::Purpose::hosting),
        socket_({.bind = settings.bind, .hear_broadcasts = true}) {
    for (const std::string& warning : settings.warnings) log_.write(Severity::warning, "settings", warning);
    if (settings.metrics_port)
      metrics_.emplace(Address{.ip = settings.metrics_bind.ip, .port = *settings.metrics_port});
    folder_.prepare();
    save_address();
    identity_ = folder_.identity();
    saved_bans_ = folder_.bans();
    setup_.check_maps(1);
    start_host();

    if (settings.upnp) router_.emplace(bound_.port, bound_.is_unspecified() ? "" : bound_.ip_string());
    if (settings.agones_port) {
      agones_.emplace(Agones::Options{*settings.agones_port, settings.host.match.player_slots,
                                      key_to_text(identity_.key.public_key), settings.agones_linger},
                      log_);
    }
    do_chores();
    announce();
  }

  void run() {
    const Descriptors sockets = socket_.descriptors();
    while (!console_.stop_requested() && !(managed_ && console_.input_closed()) && !(agones_ && agones_->finished())) {
      if (host_->asleep()) {
        if (recorder_) recorder_->flush();
        const bool has_chores = metrics_ || agones_ || router_ || settings_.watch;
        console_.wait(has_chores ? next_chores_ - now() : 1h, sockets);
        schedule_ = TickSchedule(now());
        drain(schedule_.due());
      } else {
        play();
      }
      for (const std::string& line : console_.take_lines()) obey(line);
      if (now() >= next_chores_) do_chores();
      socket_.flush();
    }
    host_->shut_down(now());
    socket_.flush();
    log_.info("stop", "The server has stopped");
  }

 private:
  /// A server that has filled its disk must still be able to start again.
  void save_address() const {
    try {
      folder_.save_address(Invite{address_from_inside(bound_).ip_string(), bound_.port}.address());
    } catch (const Error& error) {
      log_.warn("start", "{} The game goes on, but `status` may need to be given the address", error.what());
    }
  }

  void start_host() {
    if (!settings_.record.empty()) {
      replay_file_.emplace(settings_.record, settings_.record_limit, log_);
      recorder_.emplace([this](ByteView bytes) { replay_file_->append(bytes); },
                        std::min<std::size_t>(settings_.record_limit, max_replay_bytes));
    }
    try {
      host_.emplace(host_settings(), host_services(), now(), recorder_ ? &*recorder_ : nullptr);
    } catch (const Error&) {
      if (replay_file_) replay_file_->discard();
      throw;
    }
  }

  HostSettings host_settings() {
    HostSettings host = setup_.host_settings();
    host.secret_key = identity_.key.secret;
    host.admin_token = identity_.admin_token;
    host.bans = saved_bans_;
    return host;
  }

  HostServices host_services() {
    HostServices services = setup_.services();
    services.send = [this](const Route& route, ByteView datagram) { socket_.queue(route, datagram); };
    services.save_bans = [this](const std::vector<Ban>& bans) {
      folder_.change_bans(saved_bans_, bans);
      saved_bans_ = bans;
    };
    return services;
  }

  /// Sleeps to the next tick and plays it. Datagrams wait in the kernel meanwhile, and wake nobody.
  void play() {
    const bool two_ticks = host_->next_tick_can_wait();
    const Instant due = schedule_.due() + std::chrono::floor<Duration>(Ticks(two_ticks ? 1 : 0));
    console_.wait(std::min(due - now(), drain_interval(crowd_, receive_buffer_)));
    Instant start = now();
    drained_ += drain(start);
    if (start < due) return;

    // The recent peak, so that one quiet tick does not lengthen the sleep.
    crowd_ = std::max(std::exchange(drained_, 0), crowd_ * 63 / 64);
    if (two_ticks) start = tick(start, start - due);
    tick(start, start - schedule_.due());
  }

  /// Returns when it ended.
  Instant tick(Instant start, Duration late) {
    const Duration skipped = schedule_.take(start);
    host_->tick(start, std::max(late - skipped, Duration::zero()));
    socket_.flush();
    const Instant end = now();
    if (metrics_) metrics_->count_tick(end - start);
    if (skipped > Duration::zero()) note_stall(skipped, start);
    return end;
  }

  std::size_t drain(Instant time) {
    return socket_.drain(
        [this, time](const Route& route, ByteView datagram) { host_->receive(route, datagram, time); });
  }

  void note_stall(Duration skipped, Instant time) {
    if (metrics_) metrics_->count_skipped(skipped);
    if (time < next_stall_warning_) return;
    next_stall_warning_ = time + stall_warning_interval;
    log_.warn("stall", "The server fell {} ms behind, and skipped that time", skipped / 1ms);
  }

  void obey(const std::string& line) {
    host_->command(line, now(), [this](const CommandResult& result) {
      for (const std::string& reply : result.lines) {
        log_.write(result.ok ? Severity::info : Severity::warning, "console", reply);
      }
    });
  }

  void do_chores() {
    next_chores_ = now() + chore_interval;
    if (settings_.watch && setup_.maps().was_saved(std::string(host_->status().map.str()))) host_->reload_map(now());
    if (metrics_) metrics_->publish(host_->status(), host_->counters());
    if (agones_) agones_->beat(host_->status().players);
    if (recorder_ && recorder_->full() && !std::exchange(said_replay_is_full_, true)) {
      log_.warn("record", "The replay has reached its limit and ends here; the game goes on");
    }
    if (now() >= next_memory_release_) {
      next_memory_release_ = now() + memory_release_interval;
      release_free_memory();
    }
    if (!router_) return;
    if (const auto outcome = router_->take_outcome()) invite_printer().tell_of_router(*outcome);
  }

  void announce() {
    const ServerStatus status = host_->status();
    log_.info("start", "Gridfire {} hosts {} on {} for up to {} players, at {} (UDP), with seed {}", version(),
              name_of(status.mode), status.map.str(), status.max_players, bound_.to_string(),
              setup_.host_settings().match.seed);
    log_.info("start", "The key, the admin token and the bans are in {}", folder_.path().string());
    if (replay_file_) log_.info("start", "Recording to {}", replay_file_->path().string());
    if (metrics_) log_.info("start", "Metrics are at http://{}/metrics", metrics_->address().to_string());
    invite_printer().invite();
  }

  [[nodiscard]] InvitePrinter invite_printer() const { return {settings_, identity_, log_, bound_, managed_}; }

  const ServerSettings& settings_;
  bool managed_;
  Console console_;
  ServerLog log_;
  DataFolder folder_;
  GameSetup setup_;
  UdpSocket socket_;
  Address bound_ = socket_.local_address();
  int receive_buffer_ = socket_.receive_buffer();
  ServerIdentity identity_;
  std::vector<Ban> saved_bans_;
  std::optional<Metrics> metrics_;
  std::optional<Agones> agones_;
  std::optional<RouterPort> router_;
  std::optional<ReplayFile> replay_file_;
  std::optional<Recorder> recorder_;
  std::optional<Host> host_;

  TickSchedule schedule_{now()};
  std::size_t drained_ = 0;  ///< Datagrams since the last tick.
  std::size_t crowd_ = 0;    ///< Datagrams to expect in a tick.
  Instant next_chores_;
  Instant next_stall_warning_;
  Instant next_memory_release_;
  bool said_replay_is_full_ = false;
};

}  // namespace

void serve(const ServerSettings& settings, bool managed) { Server(settings, managed).run(); }

void check_settings(const ServerSettings& settings) {
  const ServerLog log(settings.log_format);
  for (const std::string& warning : settings.warnings) log.write(Severity::warning, "settings", warning);
  GameSetup(settings, settings.seed.value_or(0), log).check_maps(0);
  DataFolder(settings.data_path()).check();
  for (const auto& [name, value] : settings.account) print_line(fmt::format("{} = {}", name, value));
  print_line("The settings are good.");
}

}  // namespace gridfire
