#pragma once

#include <deque>
#include <map>

#include "client/game/frame_pacer.hpp"
#include "client/session/playfield.hpp"
#include "client/swarm/autoplayer.hpp"
#include "common/net/faulty_link.hpp"
#include "server/host/host.hpp"
#include "server/webrtc/data_channels.hpp"
#include "tests/support/arena/nonce_ledger.hpp"
#include "tests/support/arena/terrain_audit.hpp"
#include "tests/support/channel/browser_end.hpp"

namespace gridfire {

/// The map of a `Drawing`, in which `S` is a spawn and the letters of `put_drawn_thing` are things.
std::shared_ptr<const Map> drawn_map(std::string_view rows);
/// Walls round the edge, and pillars on `pillar_percent` of the rest. Its markers are placed for it.
std::shared_ptr<const Map> open_map(Cell size, int pillar_percent = 0);

/// A deathmatch without bots or limits, in which hits do no harm.
HostSettings quiet_settings();

struct GuestSettings {
  SessionSettings session{.name = "Guest"};
  /// Without one, the test sets `Guest::input`.
  std::optional<Style> style;
  LinkFaults link;  ///< Each way.
  double frames_per_second = 60;
  /// With this, the guest times its own frames and wakes between them to send its inputs, as the game does without
  /// vsync. Without it, the guest waits for the screen from one frame to the next.
  std::optional<Duration> drawing_time;
  double clock_rate = 1;  ///< Against the server's.
  std::optional<Address> address;
  bool browser = false;  ///< Whether its datagrams go over a data channel.
  /// Whether it takes the map that another guest has unpacked, and so skips the download.
  bool shares_work = true;
  std::optional<Bytes> cached;  ///< What its map cache gives.
};

/// One client in an `Arena`, and its link.
struct Guest {
  GuestSettings settings;
  Address address;
  FaultyLink up;
  FaultyLink down;
  std::optional<BrowserEnd> channel;
  Instant channel_deadline;  ///< A channel that has not opened by then is dialled again.
  std::optional<Session> session;
  std::optional<Autoplayer> autoplayer;
  Input input;
  /// A frozen guest neither reads nor sends, like a process that was killed.
  bool frozen = false;
  /// If set, a frame is drawn after each update and handed to it.
  std::function<void(const Frame&)> on_frame;
  std::vector<std::string> chat;  ///< Every line that it has been shown.

  FramePacer pacer;
  Instant next_frame;
  Instant next_wake = Instant::max();  ///< Between frames.
  std::uint64_t news_read = 0;

  void set_link(const LinkFaults& faults) { up.faults = down.faults = faults; }
  [[nodiscard]] bool playing() const;
  [[nodiscard]] EntityId id() const { return session->playfield()->self(); }
  [[nodiscard]] const View& view() const { return *session->playfield()->views().newest(); }
  [[nodiscard]] bool was_told(std::string_view words) const;
};

/// A real host and real sessions, on virtual time, over faulty links. The same seed gives the same run. As it runs it
/// checks that every decoded view equals the server's history and every terrain the server's, that no datagram is too
/// large, and that no nonce is used twice; what fails is listed in `violations`.
class Arena {
 public:
  Arena(std::shared_ptr<const Map> map, HostSettings settings = quiet_settings(), std::uint64_t seed = 1,
        MatchWatcher* watcher = nullptr);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// The guest starts to connect. Unless it brings an identity, it gets a new one, which it keeps.
  Guest& add(GuestSettings settings = {});
  /// The same, and runs until it plays or is refused.
  Guest& join(GuestSettings settings = {});
  /// Gives the guest a new session.
  void redial(Guest& guest);
  /// Gives the guest a new port, as a router does when it forgets a mapping.
  void rebind(Guest& guest);
  /// Frees the guests without a word to the host, and all that was noted of them.
  void forget_guests();

  void run(Duration length);
  /// Returns whether `done` came true in time.
  bool run_until(const std::function<bool()>& done, Duration limit = 20s);
  /// The server does nothing for this long, and then carries on from where it was.
  void stall_server(Duration length) { next_tick_ += length; }
  /// Runs until the host has answered, which is at once unless it has to wait for a map.
  CommandResult command(std::string_view line);

  [[nodiscard]] Host& host() { return *host_; }
  [[nodiscard]] const World& world() const { return host_->match().world(); }
  [[nodiscard]] const Player& player(const Guest& guest) const { return world().player(guest.id()); }
  [[nodiscard]] Instant now() const { return now_; }
  [[nodiscard]] Entropy entropy();

  /// What the host loads by name. The first map is "first".
  std::map<std::string, std::shared_ptr<const Map>> maps;
  std::deque<Guest> guests;
  Feel feel;
  std::vector<std::string> log;  ///< "event: text"
  std::vector<std::string> violations;
  std::vector<AccessRule> saved_rules;
  std::vector<MatchResult> results;
  std::int64_t views_checked = 0;
  TerrainAudit terrain_audit;
  NonceLedger nonces{[this] { violations.emplace_back("a nonce was used twice"); }};
  /// The host takes each tick to be this late, though it is not.
  Duration lateness{};
  /// One tick in ten really starts late, by up to this much. The ticks after it keep their schedule.
  Duration tick_jitter{};
  /// How long a map takes to load, while the host ticks on.
  Duration loading_time{};
  /// It is handed each of the host's ticks to run.
  std::function<void(const std::function<void()>&)> around_tick = [](const std::function<void()>& tick) { tick(); };
  /// Gets what the host sends to an address that no guest has.
  SendDatagram to_others = [](const Route&, ByteView) {};

 private:
  void tick_host();
  void frame(Guest& guest);
  void wake(Guest& guest);
  void receive(Guest& guest);
  void take_datagram(Guest& guest, ByteView datagram, Instant arrival);
  void send_down(const Route& route, ByteView datagram);
  void send_up(Guest& guest, ByteView datagram);
  void dial_channel(Guest& guest);
  /// Returns whether the guest's channel has opened.
  bool tend_channel(Guest& guest);
  void check_size(const Guest& guest, ByteView datagram);
  void check_view(const Guest& guest);
  [[nodiscard]] static Instant clock_of(const Guest& guest, Instant time);

  Random random_;
  Instant now_{1h};
  Instant next_tick_ = now_;
  Duration next_tick_late_{};
  std::function<void()> work_aside_;
  Instant work_done_;
  int identities_made_ = 0;
  std::uint16_t next_port_ = 2000;
  std::map<Address, Guest*> by_address_;
  std::shared_ptr<SharedWork> shared_;
  SharedPaths paths_;
  std::optional<DataChannels> channels_;  ///< It is made for the first browser.
  Instant next_channel_update_;
  std::optional<Host> host_;
};

}  // namespace gridfire
