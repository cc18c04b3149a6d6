#pragma once

#include <deque>

#include "common/net/faulty_link.hpp"
#include "server/webrtc/association.hpp"
#include "server/webrtc/data_channels.hpp"
#include "tests/support/channel/browser_end.hpp"

namespace gridfire {

/// Data channels that echo every message, and browsers that dial them, on virtual time.
class ChannelRig {
 public:
  struct Browser {
    Route route;                 ///< It sends by this, and hears on it.
    std::optional<Route> other;  ///< It also hears on this.
    std::optional<BrowserEnd> end;
    std::vector<Bytes> echoes;
  };

  explicit ChannelRig(const ChannelLimits& limits = {}, std::uint64_t seed = 1);

  Browser& dial(const Route& route);
  /// Dials, and runs until the channel is open or five seconds have passed.
  Browser& open(const Route& route);
  /// Hands the server a datagram at once. Returns whether it was taken.
  bool inject(const Route& route, ByteView datagram);
  /// Lets 10 ms pass.
  void step();
  bool run_until(const std::function<bool()>& done, Duration limit);
  void run(Duration length);
  /// Sends what looks like a sealed packet, and returns whether it is back within 100 ms.
  bool echoes(Browser& browser);

  Random random;
  Entropy entropy;
  Instant now{1h};
  FaultyLink up;
  FaultyLink down;
  std::optional<DataChannels> server;
  std::deque<Browser> browsers;
  Origin last_origin;  ///< Of the latest message.
  std::size_t messages = 0;
  SendDatagram tap_up = [](const Route&, ByteView) {};
  SendDatagram tap_down = [](const Route&, ByteView) {};
};

/// An association by itself, whose peer is the test.
class AssociationRig final : AssociationUser {
 public:
  static constexpr std::uint32_t peer_tag = 0x1234'5678;
  static constexpr std::uint32_t peer_first_tsn = 0xffff'fffe;

  struct Chunk {
    ChunkType type = ChunkType::data;
    std::uint8_t flags = 0;
    Bytes value;
    std::uint32_t tag = 0;
  };

  AssociationRig();
  ~AssociationRig() = default;

  /// Sends an INIT, and gives the cookie of the answer.
  Bytes initiate();
  void open();
  void put(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts = {});
  /// The TSN counts from the peer's first.
  void put_data(std::uint32_t tsn, ByteView data, std::uint8_t flags = first_fragment | last_fragment);

  Instant now{1h};
  Association association;
  std::uint32_t tag = 0;        ///< What `put` puts in the header.
  std::uint32_t first_tsn = 0;  ///< The association's.
  std::vector<Chunk> sent;
  std::vector<std::string> messages;

 private:
  void transmit(ByteView packet) override;
  void take_message(ByteView message) override { messages.emplace_back(text_of(message)); }
  void take_echo(std::uint64_t /*token*/) override {}
};

}  // namespace gridfire
