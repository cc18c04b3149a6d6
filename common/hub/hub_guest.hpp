#pragma once

#include "common/core/time.hpp"
#include "common/hub/hub_addresses.hpp"
#include "common/hub/hub_packet.hpp"

namespace gridfire {

struct HubGuestSettings {
  std::vector<Address> hub;
  HubCode code;
  std::optional<PublicKey> key;
  std::optional<Address> ipv6;  ///< The guest's own global address and port, if it has one.
};

/// A guest's way to a server through a hub, without a socket or a clock. Datagrams go by the relay from the moment of
/// the introduction, directly as soon as a probe is answered, and by the relay again if the direct way falls silent.
/// The server's listener follows each of those moves as it does a NAT's rebinding.
class HubGuest {
 public:
  using Send = std::function<void(const Address&, ByteView)>;

  HubGuest(HubGuestSettings settings, const Entropy& entropy, Send send, Instant now);

  /// Returns whether it is the server's datagram, which the caller then hands on.
  bool receive(const Address& from, ByteView datagram, Instant now);
  /// Sends to the server.
  void send(ByteView datagram) const;
  void update(Instant now);

  /// Whether there is a way to the server, or has been one.
  [[nodiscard]] bool ready() const { return ready_; }
  /// Says why it will never be ready, with the cure, once that is so.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] bool relayed() const { return ready_ && !direct_; }

 private:
  void hear_hub(const HubMessage& message, Instant now);
  void hear_server(const Address& from, const HubMessage& message, Instant now);
  void knock(const Address& hub) const;
  void send_plain(const Address& to, const HubMessage& message) const;
  void give_up();
  [[nodiscard]] bool silent(Instant now) const;

  HubGuestSettings settings_;
  Send send_;
  HubAddresses hub_;
  std::uint64_t nonce_;
  Cookie cookie_{};
  bool challenged_ = false;  ///< The latest round of knocks was challenged.
  DirectWays ways_;
  std::optional<Address> punched_from_;  ///< A symmetric NAT shows the guest another port than it shows the hub.
  std::optional<Address> direct_;

  bool ready_ = false;
  std::optional<HubMessage> last_answer_;
  std::optional<std::string> failure_;
  Instant started_;
  Instant eager_until_;  ///< Until then it tries hard for the direct way.
  Instant heard_;        ///< From the server, on the way that is in use.
  std::optional<Instant> knocked_;
};

}  // namespace gridfire
