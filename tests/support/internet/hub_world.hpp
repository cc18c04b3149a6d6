#pragma once

#include "client/session/session.hpp"
#include "common/hub/hub_guest.hpp"
#include "common/hub/hub_link.hpp"
#include "server/host/host.hpp"
#include "server/hub/core/hub.hpp"
#include "tests/support/internet/internet.hpp"

namespace gridfire {

/// A server's link to the hub, with a real host behind it if it is to be played on.
struct WorldServer {
  Machine* machine = nullptr;
  HubLinkSettings settings;
  ServerReport report{.summary = {.name = "Den", .map = "yard", .mode = "dm"}};
  std::optional<HubLink> link;
  std::optional<Host> host;
  std::vector<Origin> relayed_from;  ///< This has an entry for each datagram that the relay brought.

  [[nodiscard]] bool registered() const { return link && link->standing().state == HubStanding::State::registered; }
  [[nodiscard]] HubCode code() const { return link->standing().code; }
};

/// A guest's way through the hub, with a real session on it if its server has a host.
struct WorldPlayer {
  Machine* machine = nullptr;
  std::optional<HubGuest> way;
  std::optional<SessionSettings> settings;
  std::optional<Session> session;
  Duration longest_silence{};

  [[nodiscard]] bool playing() const {
    return session && session->stage() == Stage::playing && session->report().silence < 1s;
  }
};

/// A real hub, real hosts and real sessions behind simulated routers, on virtual time.
class HubWorld {
 public:
  explicit HubWorld(HubConfig config = {}, std::uint64_t seed = 1);
  HubWorld(const HubWorld&) = delete;
  HubWorld& operator=(const HubWorld&) = delete;

  /// Starts the hub anew, with nothing but its secret.
  void start_hub();
  /// Each server has a key of its own. It starts to register at the next step.
  WorldServer& add_server(Machine& machine);
  /// Gives the server a new link, as a restart does.
  void start_link(WorldServer& server);
  /// Adds a server with a host, and runs until it is registered.
  WorldServer& host_at(Machine& machine);
  WorldPlayer& knock(Machine& machine, const HubCode& code, const std::optional<PublicKey>& key = {});
  /// Adds a player who begins to join.
  WorldPlayer& join(Machine& machine, const WorldServer& server);

  Machine& machine_behind(Gateway gateway) { return internet.add_machine(internet.add_home(gateway)); }
  void run(Duration time);
  bool run_until(const std::function<bool()>& done, Duration limit = 20s);
  [[nodiscard]] Instant now() const { return internet.now; }

  Internet internet;
  Entropy entropy;
  HubConfig config;
  Machine& hub_machine = internet.add_machine();
  std::vector<Address> hub_addresses{hub_machine.address};
  std::optional<Hub> hub;  ///< Reset it to kill the hub.
  /// It sees all that the hub sends.
  SendDatagram tap_hub = [](const Route&, ByteView) {};
  std::deque<WorldServer> servers;
  std::deque<WorldPlayer> players;

 private:
  void step();
  void step(WorldPlayer& player) const;

  std::shared_ptr<SharedWork> shared_;
  std::int64_t steps_ = 0;
};

/// One seeded evening of a host and its guests behind random routers, in which datagrams are lost, addresses change
/// and the hub is killed. Nobody may be dropped, and all must end on the best way. Returns what went wrong.
std::vector<std::string> run_hub_ordeal(std::uint64_t seed);

}  // namespace gridfire
