#pragma once

#include <memory>

#include "server/webrtc/channel_access.hpp"
#include "server/webrtc/data_channel.hpp"

namespace gridfire {

/// The host limits connections, in all and for each origin, and can tell a browser why it is refused. So these never
/// refuse a channel: a new one pushes out an old one.
struct ChannelLimits {
  /// This counts the channels that carry no connection, open or not. The oldest makes way.
  std::size_t vacant = 512;
  /// This is more than a host has connections. If none is vacant, the origin that has the most loses its newest.
  std::size_t channels = 6144;
  /// This many from one origin may begin a handshake at once, as at a venue.
  int crowd_per_origin = 0;
};

/// Totals since the start.
struct ChannelCounters {
  std::uint64_t handshakes = 0;
  std::uint64_t handshakes_limited = 0;  ///< The browser repeats its hello.
};

/// The server's end of every browser's WebRTC data channel: ICE-lite, DTLS and SCTP. It has no socket and no clock.
class DataChannels {
 public:
  static constexpr Duration update_interval = 100ms;

  /// Throws `Error` if OpenSSL lacks something.
  DataChannels(const ChannelLimits& limits, ChannelServices services);
  ~DataChannels();

  /// Returns whether the datagram was STUN or DTLS for this module. If not, it is the host's. A sealed packet can begin
  /// like either, but it is never taken for one.
  bool receive(const Route& route, const Origin& origin, ByteView datagram, Instant now) {
    // Both have a first byte below 24 (RFC 7983). STUN has its magic cookie at 4, and DTLS its version at 1.
    const bool may_be_ours = datagram.size() > 4 && datagram[0] < 24 && (datagram[1] == 0xfe || datagram[4] == 0x21);
    return may_be_ours && examine({route, origin}, datagram, now);
  }
  /// Sends on a route that `deliver` was given. If its channel has ended, the datagram is lost.
  void send(const Route& route, ByteView datagram);
  /// Call this every `update_interval` while `size` is not zero.
  void update(Instant now);
  /// Tells every browser that its channel has ended.
  void close_all();

  /// Gives the fingerprint and the credentials, which never change. Any thread may call this.
  [[nodiscard]] const ChannelAccess& access() const;
  /// Counts the channels that are open or opening.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const ChannelCounters& counters() const;

 private:
  bool examine(const ChannelPath& from, ByteView datagram, Instant now);

  class State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
