#pragma once

#include "common/io/event_loop.hpp"
#include "common/io/udp_socket.hpp"
#include "server/host/host.hpp"
#include "server/runtime/hub_client.hpp"
#include "server/runtime/ice_candidates.hpp"
#include "server/settings/settings.hpp"
#include "server/webrtc/data_channels.hpp"

namespace gridfire {

/// Everything between the socket and the host: each datagram is unwrapped on its way up, and wrapped on its way down.
class Carriers {
 public:
  /// `socket` may be null. `link` takes what is sent to the players in the same process.
  Carriers(EventLoop& loop, UdpSocket* socket, std::function<void(std::uint32_t, ByteView)> link);

  /// Lets browsers in. It needs a socket, and throws `Error` if OpenSSL lacks something.
  void open_channels(const ServerSettings& settings);
  /// Registers with the hub that `settings` name. It needs a socket.
  void join_hub(EventLoop& loop, const ServerSettings& settings, const KeyPair& key, HubClient::Changed changed);
  /// Call this before `receive` and `join_hub`.
  void deliver_to(Host& host) { host_ = &host; }

  /// Takes a datagram from the socket or the link.
  void receive(const Route& route, ByteView datagram, Instant now);
  /// What goes to the socket waits there for its `flush`.
  void send(const Route& route, ByteView datagram);
  /// Tells browsers that their channels have ended.
  void close_channels();
  /// The router has opened the port at this address.
  void set_router(const Address& address);

  [[nodiscard]] UdpSocket* socket() const { return socket_; }
  /// Any thread may call this, once channels are open.
  [[nodiscard]] ChannelAccess channel_access() const;

 private:
  /// Takes what UDP or a relay has brought.
  void deliver(const Route& route, const Origin& origin, ByteView datagram, Instant now);
  void update_channels();
  void find_candidates(const ServerSettings& settings);
  [[nodiscard]] ServerReport report_for_hub(bool listed) const;

  UdpSocket* socket_;
  std::function<void(std::uint32_t, ByteView)> link_;
  Host* host_ = nullptr;

  std::optional<IceCandidates> candidates_;
  std::optional<DataChannels> channels_;
  Timer channel_timer_;  ///< It runs only while there are channels, whether or not the host sleeps.
  bool channel_timer_is_set_ = false;
  std::optional<HubClient> hub_;
};

}  // namespace gridfire
