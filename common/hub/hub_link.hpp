#pragma once

#include "common/core/origin.hpp"
#include "common/core/random.hpp"
#include "common/hub/hub_addresses.hpp"
#include "common/hub/hub_packet.hpp"
#include "common/net/allowance.hpp"

namespace gridfire {

struct HubLinkSettings {
  KeyPair key;
  std::uint16_t port = 0;  ///< The code follows from the key and this, as servers that share a folder share a key.
  std::string token;
  std::function<ServerReport()> report;
};

/// How a server stands with its hub.
struct HubStanding {
  enum class State : std::uint8_t { calling, registered, no_answer, other_version, needs_token, wrong_token, full };

  State state = State::calling;
  HubCode code;  ///< This and the next hold while it is `registered`.
  bool listed = false;

  friend bool operator==(const HubStanding&, const HubStanding&) = default;
};

/// A server's end of its registration at a hub, without a socket or a clock. It keeps the flow through the server's
/// routers open, punches towards guests, and carries those who are relayed. It never gives up.
class HubLink {
 public:
  /// Takes what a relayed guest sent, with the origin that the hub vouches for.
  using Deliver = std::function<void(const Route&, const Origin&, ByteView)>;

  /// `send` must use the game's own socket, as that is the port which the routers open.
  HubLink(HubLinkSettings settings, Entropy entropy, SendDatagram send);

  /// It sends nothing until it has been given these.
  void set_addresses(const std::vector<Address>& addresses, Instant now);

  /// Takes a datagram for which `is_hub_datagram` holds.
  void receive(const Route& route, ByteView datagram, Instant now, const Deliver& deliver);
  /// Sends a datagram on a route whose carrier is the relay.
  void relay(const Route& route, ByteView datagram);
  void update(Instant now);
  /// Tells the hub that the server is stopping.
  void leave();

  /// When `update` next has something to do.
  [[nodiscard]] Instant due() const { return due_; }
  [[nodiscard]] const HubStanding& standing() const { return standing_; }
  /// Only once it has addresses.
  [[nodiscard]] const Address& hub_address() const { return hub_.in_use(); }

 private:
  void receive_plain(const Route& route, const HubPacket& packet, Instant now);
  void receive_note(const HubNote& note, Instant now);
  void enrol(std::uint64_t nonce, const HubChallenge& challenge, Instant now);
  void refused(HubStanding::State state, Instant now);
  void punch(const GuestComing& guest, Instant now);
  void send_plain(const Route& route, const HubPacket& packet);
  ServerReport report(Instant now);
  [[nodiscard]] Duration spread(Duration interval);

  HubLinkSettings settings_;
  Entropy entropy_;
  SendDatagram send_;
  Random dice_;
  HubAddresses hub_;
  Enrolment enrolment_;
  std::optional<HubSession> session_;
  HubStanding standing_;
  std::optional<HubCode> last_code_;  ///< Guests probe with it, whether or not the hub is there.
  /// It numbers requests and notes, from a start that nobody can guess.
  std::uint64_t number_;
  std::uint64_t enrolled_at_number_;  ///< A challenge to this or an earlier request has been dealt with.

  Instant due_ = Instant::max();
  Instant asked_;
  std::optional<Instant> waiting_since_;
  Instant busy_until_;  ///< Until then guests may depend on the hub, so its loss must be noticed soon.
  Duration round_trip_{};
  Allowance punches_{.burst = 1024, .interval = 1ms};
};

}  // namespace gridfire
