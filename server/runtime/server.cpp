#include "server/runtime/server.hpp"

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/io/worker.hpp"
#include "server/host/live_settings.hpp"
#include "server/ops/upnp.hpp"
#include "server/runtime/game_setup.hpp"
#include "server/runtime/invitation.hpp"
#include "server/runtime/page_server.hpp"
#include "server/runtime/recording_switch.hpp"
#include "server/runtime/stored_state.hpp"

namespace gridfire {
namespace {

constexpr Duration pulse_interval = 250ms;
constexpr Duration stall_warning_interval = 10s;
constexpr Duration database_patience = 500ms;
/// Moderators and admins can join a full server, up to this many.
constexpr int staff_seats = 4;
std::optional<UdpSocket> socket_for(const ServerSettings& settings, const ServerOptions& options) {
  if (!options.listens) return std::nullopt;
  return UdpSocket({.bind = settings.bind, .hear_broadcasts = true});
}

}  // namespace

class Server::Parts {
  friend Server;

 public:
  Parts(EventLoop& loop, ServerSettings settings, ServerLog log, ServerOptions options)
      : loop_(loop),
        settings_(std::move(settings)),
        log_(std::move(log)),
        options_(std::move(options)),
        folder_(settings_.data_path()),
        setup_(settings_, settings_.seed.value_or(random_number() % 1'000'000'000), log_),
        socket_(socket_for(settings_, options_)),
        bound_(socket_ ? socket_->local_address() : Address::loopback(default_port)) {
    for (const std::string& warning : settings_.warnings) log_.write(Severity::warning, "settings", warning);
    setup_.check_maps(1);
    stored_.emplace(loop_, folder_, save_options(), setup_.maps(), log_, std::bind_front(&Parts::take_access, this));
    stored_->report_loss_to(options_.lost_changes);
    identity_ = folder_.identity();
    if (socket_) save_address();
    if (socket_ && (settings_.web || settings_.hub)) carriers_.open_channels(settings_);
    make_host();
  }

 private:
  [[nodiscard]] CampaignSaves::Options save_options() const {
    const bool any_port = options_.for_game || settings_.bind.port == 0;
    return {.port = any_port ? default_port : settings_.bind.port,
            .begin_anew = setup_.new_campaign(),
            .copy_newest = settings_.continue_campaign};
  }

  void take_access(StoredAccess access) {
    if (!ticks_) {
      first_access_ = std::move(access);
      return;
    }
    // A datagram that waits may hold a ban, which this older list would undo. So the socket is not drained first.
    host_->set_access(std::move(access));
    ticks_->settle();
  }

  /// A server that has filled its disk must still be able to start again.
  void save_address() const {
    try {
      folder_.save_address(Invite{address_from_inside(bound_).ip_string(), bound_.port}.address());
    } catch (const Error& error) {
      log_.warn("start", "{} The game goes on, but `status` may need to be given the address", error.what());
    }
  }

  void make_host() {
    const bool named = !settings_.record.empty();
    recording_.emplace(named ? settings_.record : folder_.path() / DataFolder::replays_name / "",
                       settings_.record_limit, log_, map_worker_, named);
    host_.emplace(host_settings(), host_services(), now(), &*recording_);
  }

  HostSettings host_settings() {
    HostSettings host = setup_.host_settings();
    host.secret_key = identity_.key.secret;
    host.admin_token = identity_.admin_token;
    host.access = std::move(first_access_);
    host.recording = !settings_.record.empty();
    host.staff_seats = staff_seats;
    // Whatever map is named, --continue goes on from a save if there is one.
    std::string& first_map = host.rotation.front().map;
    if (settings_.continue_campaign && !stored_->find_campaign(first_map) && stored_->find_campaign({}))
      first_map.clear();
    return host;
  }

  HostServices host_services() {
    HostServices services = setup_.services();
    services.send = [this](const Route& route, ByteView datagram) { carriers_.send(route, datagram); };
    services.run_aside = [this](Job job) { map_worker_.post(std::move(job)); };
    stored_->provide(services);
    services.set_recording = [this](bool on) { recording_->set_on(on); };
    services.stop = options_.stop;
    if (socket_) services.invite = [this] { return best().invite; };
    if (options_.reread) {
      services.first_read = live_values(settings_.host);
      services.reread_settings = [reread = options_.reread, at_start = settings_.account] {
        const ServerSettings read = reread();
        return RereadSettings{read.host, settings_that_need_restart(at_start, read.account)};
      };
    }
    services.reconfigured = [this](const HostSettings& host) {
      settings_.host.password = host.password;
      if (page_) page_->set_name(host.name);
    };
    return services;
  }

  /// A sleeping server has not looked at the database, so its commands wait until it has, unless the disk is slow.
  void command(std::string line, CommandReply reply, std::string issuer) {
    waiting_commands_.emplace_back(
        [this, line = std::move(line), reply = std::move(reply), issuer = std::move(issuer)] {
          ticks_->call([&](Instant time) { host_->command(line, time, reply, issuer); });
        });
    if (waiting_commands_.size() > 1) return;
    if (!ticks_->asleep()) return run_commands();
    command_timer_.set(now() + database_patience);
    stored_->catch_up([this] { run_commands(); });
  }

  void run_commands() {
    command_timer_.cancel();
    for (const Job& job : std::exchange(waiting_commands_, {})) job();
  }

  ServerAccess start() {
    const ServerStatus status = host_->status();
    log_.info("start", "Gridfire {} hosts {} on {} for up to {} players, {}, with seed {}", version(),
              name_of(status.mode), status.map.str(), status.max_players,
              socket_ ? fmt::format("at {} (UDP)", bound_.to_string()) : "with no network",
              setup_.host_settings().match.seed);
    log_.info("start", "The key, the admin token, the bans and the saves are in {}", folder_.path().string());

    if (socket_)
      page_ = PageServer::open(
          settings_, bound_, identity_.key.public_key, [this] { return carriers_.channel_access(); }, log_);
    ticks_.emplace(loop_, *host_, carriers_, [this](const TickReport& tick) { after(tick); });
    if (socket_ && settings_.upnp)
      router_.emplace(loop_, bound_, endpoint().page_port, [this](const RouterStatus& news) { report(news); });
    pulse();

    const Invite local = invite_to(address_from_inside(bound_));
    direct_ = socket_ ? log_invitations(settings_, endpoint(), log_) : Invitation{.invite = local};
    if (socket_ && settings_.hub)
      carriers_.join_hub(loop_, settings_, identity_.key, [this](const HubNews& news) { report(news); });
    recording_->start();
    return {best().invite, local, identity_.admin_token, page_ != nullptr, best().reach};
  }

  [[nodiscard]] Invitation best() const {
    Invitation invitation = through_hub_.value_or(direct_);
    invitation.invite.password = settings_.host.password;
    return invitation;
  }

  void report_problem(std::string_view event, const std::string& problem) const {
    log_.write(Severity::warning, event, problem);
    if (options_.notice) options_.notice(problem);
  }

  void report(const HubNews& news) {
    through_hub_ = news.invitation;
    if (through_hub_) {
      log_.info("hub", "Registered at {} with the code {}", name_of_hub(through_hub_->invite),
                through_hub_->invite.code);
      log_invitation(*through_hub_, true, log_);
    }
    if (!news.problem.empty()) report_problem("hub", news.problem);
    if (options_.invited) options_.invited(best());
  }

  [[nodiscard]] ServerEndpoint endpoint() const {
    return {bound_, identity_.key.public_key, page_ ? std::optional(page_->port()) : std::nullopt};
  }

  [[nodiscard]] Invite invite_to(const Address& address) const {
    Invite invite = endpoint().invite_at(address.ip_string(), address.port);
    invite.password = settings_.host.password;
    return invite;
  }

  void report(const RouterStatus& router) {
    if (!router.public_address) return report_problem("upnp", router.problem);
    carriers_.set_router(*router.public_address);
    const Invite invite = invite_to(*router.public_address);
    const bool page_is_open = page_ && router.page_problem.empty();
    log_.info("upnp", "The router has opened UDP port {}{}", bound_.port,
              page_is_open ? fmt::format(" and TCP port {}", page_->port()) : "");
    if (!router.page_problem.empty()) report_problem("upnp", router.page_problem);
    log_invitation({InviteReach::internet, invite}, page_is_open, log_);
    direct_ = {InviteReach::internet, invite};
    if (options_.invited) options_.invited(best());
  }

  void after(const TickReport& tick) {
    if (options_.ticked) options_.ticked(tick);
    stored_->after_tick(now(), tick.last);
    if (tick.skipped > Duration::zero() && now() >= next_stall_warning_) {
      next_stall_warning_ = now() + stall_warning_interval;
      log_.warn("stall", "The server fell {} ms behind, and skipped that time", tick.skipped / 1ms);
    }
    if (tick.last) recording_->stood_still();
    // A tick that comes just before the pulse takes it along, which saves the pulse a wake-up of its own.
    if (next_pulse_ - now() < Ticks(2)) pulse();
  }

  void pulse() {
    if (!options_.pulse && !settings_.watch) return;
    next_pulse_ = now() + pulse_interval;
    pulse_timer_.set(next_pulse_);
    if (options_.pulse) options_.pulse();
    if (settings_.watch && !std::exchange(looking_at_map_, true)) look_at_map();
  }

  /// The worker that loads maps also looks at their files, so that it never sees a map half loaded.
  void look_at_map() {
    map_worker_.post([this, maps = setup_.maps(), title = map_title(), to_loop = mailbox_.sender()] {
      maps->look_for_saves(title);
      to_loop([this, title, saved = maps->was_saved(title)] {
        looking_at_map_ = false;
        if (saved && title == map_title()) ticks_->call([this](Instant time) { host_->reload_map(time); });
      });
    });
  }

  [[nodiscard]] std::string map_title() const { return std::string(host_->status().map.str()); }

  EventLoop& loop_;
  ServerSettings settings_;
  ServerLog log_;
  ServerOptions options_;
  DataFolder folder_;
  GameSetup setup_;
  std::optional<UdpSocket> socket_;
  Address bound_;
  Carriers carriers_{loop_, socket_ ? &*socket_ : nullptr, options_.link};
  ServerIdentity identity_;
  StoredAccess first_access_;
  Invitation direct_;  ///< This is the one that carries farthest without a hub.
  std::optional<Invitation> through_hub_;
  std::vector<Job> waiting_commands_;
  Timer command_timer_{loop_, [this] { run_commands(); }};
  Mailbox mailbox_{loop_};
  Worker map_worker_;
  std::optional<StoredState> stored_;
  std::unique_ptr<PageServer> page_;
  std::optional<RouterPort> router_;
  std::optional<RecordingSwitch> recording_;
  std::optional<Host> host_;
  std::optional<TickLoop> ticks_;

  Timer pulse_timer_{loop_, [this] { pulse(); }};
  Instant next_pulse_;
  Instant next_stall_warning_;
  bool looking_at_map_ = false;
};

Server::Server(EventLoop& loop, ServerSettings settings, ServerLog log, ServerOptions options)
    : parts_(std::make_unique<Parts>(loop, std::move(settings), std::move(log), std::move(options))) {}

Server::~Server() = default;

ServerAccess Server::start() { return parts_->start(); }

void Server::receive(std::uint32_t channel, ByteView datagram, Instant arrival) {
  // The host's time never goes back, so datagrams that came first go first.
  parts_->ticks_->drain();
  // A player on the link has this machine for its origin.
  parts_->ticks_->receive({.remote = Address::loopback(), .carrier = Carrier::memory, .channel = channel}, datagram,
                          arrival);
}

void Server::set_paused(bool paused) { parts_->host_->set_paused(paused); }

void Server::command(std::string_view line, CommandReply reply, std::string_view issuer) {
  parts_->command(std::string(line), std::move(reply), std::string(issuer));
}

void Server::stop() {
  parts_->run_commands();
  parts_->ticks_->call([this](Instant time) {
    parts_->host_->shut_down(time);
    parts_->carriers_.close_channels();
  });
  parts_->log_.info("stop", "The server has stopped");
}

const Host& Server::host() const { return *parts_->host_; }

const PublicKey& Server::key() const { return parts_->identity_.key.public_key; }

}  // namespace gridfire
