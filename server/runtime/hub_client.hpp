#pragma once

#include "common/hub/hub_link.hpp"
#include "common/io/udp_socket.hpp"
#include "common/io/worker.hpp"
#include "server/runtime/invitation.hpp"

namespace gridfire {

/// What has changed between a server and its hub.
struct HubNews {
  std::optional<Invitation> invitation;  ///< It has the code and the key, and is there while the server is registered.
  std::string problem;                   ///< The person who hosts should read this, unless it is empty.
};

/// A `HubLink` with its clock and its name lookups. A hub that is absent or wrong delays nothing, and each trouble is
/// reported once.
class HubClient {
 public:
  using Changed = std::function<void(const HubNews&)>;

  /// `settings` must name a hub.
  HubClient(EventLoop& loop, UdpSocket& socket, const ServerSettings& settings, const KeyPair& key,
            std::function<ServerReport()> report, Changed changed);
  /// Tells the hub that the server has stopped.
  ~HubClient();

  void receive(const Route& route, ByteView datagram, Instant now, const HubLink::Deliver& deliver);
  void relay(const Route& route, ByteView datagram) { link_.relay(route, datagram); }

 private:
  void look_up();
  void update();
  void settle();
  void report_if_new(const HubNews& news);
  [[nodiscard]] HubNews news() const;

  UdpSocket& socket_;
  Invite hub_;
  bool wants_listing_;
  Changed changed_;
  HubLink link_;
  std::vector<Address> addresses_;
  HubStanding standing_;
  std::string problem_;

  Timer timer_;
  Instant timer_due_ = Instant::max();
  Timer lookup_timer_;
  Mailbox mailbox_;
  Worker resolver_;
};

}  // namespace gridfire
