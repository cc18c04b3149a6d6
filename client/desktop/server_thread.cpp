#include "client/desktop/server_thread.hpp"

#include <map>

#include "client/desktop/local_settings.hpp"
#include "client/desktop/pending.hpp"
#include "common/io/process.hpp"
#include "common/net/faulty_link.hpp"
#include "server/ops/queued_log.hpp"
#include "server/runtime/server.hpp"

namespace gridfire {
namespace {

/// The window's end of a server on another thread. The two share only their mailboxes.
class ThreadedServer final : public LocalServer {
 public:
  ThreadedServer(const Worker& worker, const Launch& launch, std::string_view player, Warn warn)
      : warn_(std::move(warn)),
        facts_{.alone = !launch.hosted,
               .pauses_unfocused = !launch.hosted && !launch.trial,
               .set_paused = [this](bool paused) { call([paused](Server& server) { server.set_paused(paused); }); }} {
    worker.post([far_end = far_end_, launch, name = std::string(player), to_window = window_sender()] {
      try {
        run(*far_end, local_settings(launch, name), launch.hosted, to_window);
      } catch (const std::exception& failure) {
        to_window([text = std::string(failure_text(failure))](ThreadedServer& self) { self.failure_ = text; });
      }
    });
  }

  /// The stop waits its turn behind the player's last datagrams.
  ~ThreadedServer() override {
    to_server_([loop = &far_end_->loop] { loop->stop(); });
  }

  bool ready() override {
    loop_.poll();
    if (failure_) throw Error("{}", *failure_);
    return admin_token_.has_value();
  }

  void send(ByteView datagram, Instant now) override { own_link_.send(datagram, now); }
  void receive(Instant now, const Receiver& receiver) override { own_link_.receive(now, receiver); }
  std::unique_ptr<ServerLink> open_guest_link() override { return std::make_unique<Channel>(*this); }

  [[nodiscard]] const OwnServer& facts() const override { return facts_; }
  [[nodiscard]] const std::string& admin_token() const override { return *admin_token_; }

 private:
  /// One player's link. No number is used twice, so a new player gets nothing that was meant for an old one.
  class Channel final : public ServerLink {
   public:
    explicit Channel(ThreadedServer& server) : server_(server), number_(server.channels_opened_++) {
      server_.arrived_[number_];
    }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() override { server_.arrived_.erase(number_); }

    bool ready() override { return server_.ready(); }
    void send(ByteView datagram, Instant now) override {
      server_.call([number = number_, bytes = Bytes(datagram.begin(), datagram.end()), now](Server& server) {
        server.receive(number, bytes, now);
      });
    }
    void receive(Instant now, const Receiver& receiver) override {
      server_.loop_.poll();
      server_.arrived_[number_].deliver(
          now, [&](const Route&, ByteView datagram, Instant arrival) { receiver(datagram, arrival); });
    }

   private:
    ThreadedServer& server_;
    std::uint32_t number_;
  };

  /// Outlives this object for as long as the server runs.
  struct FarEnd {
    EventLoop loop;
    Mailbox mailbox{loop};
    Server* server = nullptr;  ///< Only jobs on `loop` use it, and they run only while it lives.
  };
  /// Runs a job on the window's thread, unless the player has left by then.
  using ToWindow = std::function<void(std::function<void(ThreadedServer&)>)>;

  ToWindow window_sender() {
    return [this, sender = mailbox_.sender()](std::function<void(ThreadedServer&)> job) {
      sender([this, job = std::move(job)] { job(*this); });
    };
  }

  void call(std::function<void(Server&)> job) const {
    to_server_([far_end = far_end_.get(), job = std::move(job)] { job(*far_end->server); });
  }

  void show(const ServerAccess& access, const Invitation& best) {
    const std::optional<HubCode> code = HubCode::parse(best.invite.code);
    facts_.invite = access.shared(best.invite);
    facts_.code = code ? code->spelled() : "";
    facts_.hub = code ? name_of_hub(best.invite) : "";
    facts_.reach = best.reach == InviteReach::internet       ? "Anyone with the link can join."
                   : best.reach == InviteReach::this_machine ? "Only this computer can use the link."
                   : code                                    ? "Only the hub's network can join."
                                                             : "Only your network can join.";
  }

  /// Runs on the server's thread, until the player leaves.
  static void run(FarEnd& far_end, const ServerSettings& settings, bool hosted, const ToWindow& to_window) {
    ServerOptions options{.for_game = true, .listens = hosted};
    options.link = [&](std::uint32_t channel, ByteView datagram) {
      to_window([channel, bytes = Bytes(datagram.begin(), datagram.end()), sent = now()](ThreadedServer& self) {
        if (self.arrived_.contains(channel)) self.arrived_[channel].send({}, bytes, sent);
      });
    };
    ServerAccess access;
    options.invited = [&](const Invitation& best) {
      to_window([access, best](ThreadedServer& self) { self.show(access, best); });
    };
    options.notice = [&](const std::string& text) { to_window([text](ThreadedServer& self) { self.warn_(text); }); };

    const QueuedLog log(settings.log_format);
    Server server(far_end.loop, settings, log.log(), std::move(options));
    far_end.server = &server;
    access = server.start();
    to_window([access](ThreadedServer& self) {
      self.show(access, {access.reach, access.best});
      self.admin_token_ = access.admin_token;
    });
    far_end.loop.run();
    server.stop();
  }

  Warn warn_;
  OwnServer facts_;
  std::optional<std::string> admin_token_;
  std::optional<std::string> failure_;
  /// These have no faults, and are only queues. A server drops a player who is silent, which bounds them and the
  /// mailbox.
  std::map<std::uint32_t, FaultyLink> arrived_;
  std::uint32_t channels_opened_ = 0;
  Channel own_link_{*this};
  EventLoop loop_;
  Mailbox mailbox_{loop_};
  std::shared_ptr<FarEnd> far_end_ = std::make_shared<FarEnd>();
  Mailbox::Sender to_server_ = far_end_->mailbox.sender();
};

}  // namespace

ServerThread::~ServerThread() {
  // However slow the disk is, to exit now would lose a save.
  while (!worker_->wait(1s)) {
  }
}

std::unique_ptr<LocalServer> ServerThread::start(const Launch& launch, std::string_view player, Warn warn) const {
  return std::make_unique<ThreadedServer>(*worker_, launch, player, std::move(warn));
}

Pending<LocalContent> ServerThread::list_content() const { return run_pending(worker_, local_content); }

}  // namespace gridfire
