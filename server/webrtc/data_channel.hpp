#pragma once

#include "common/core/origin.hpp"
#include "server/webrtc/association.hpp"
#include "server/webrtc/dtls.hpp"

namespace gridfire {

/// A way to a browser beneath its channel, and who is at the other end.
struct ChannelPath {
  Route route;
  Origin origin;
};

/// How data channels reach the layers above and beneath them.
struct ChannelServices {
  Entropy entropy;
  SendDatagram send;
  /// Takes a browser's message, which is one of the game's datagrams. It may call `DataChannels::send`.
  std::function<void(const Route&, const Origin&, ByteView, Instant now)> deliver;
};

/// One browser's DTLS session, the association in it, and the path that it has proved.
class DataChannel final : AssociationUser {
 public:
  /// `context` and `services` must outlive it.
  DataChannel(std::uint32_t id, const ChannelPath& proved, const DtlsContext& context, const ChannelServices& services,
              Instant now);
  DataChannel(const DataChannel&) = delete;
  DataChannel& operator=(const DataChannel&) = delete;
  ~DataChannel() = default;

  /// Returns whether the record was for this channel: authentic, or part of a handshake that is still under way.
  bool receive(const ChannelPath& from, const DtlsRecord& record, Instant now);
  void send(ByteView message, Instant now);
  /// Sends what is due, and closes the channel if its time is up.
  void update(Instant now);
  /// Tells the browser, if it can be told.
  void close();

  [[nodiscard]] std::uint32_t id() const { return id_; }
  [[nodiscard]] const ChannelPath& path() const { return path_; }
  /// Gives the sequence number of the newest authentic record.
  [[nodiscard]] std::uint64_t newest_record() const { return newest_record_; }
  [[nodiscard]] bool is_open() const { return association_.is_open(); }
  /// Whether the host has lately sent it a sealed packet, as it does twice a second on a connection.
  [[nodiscard]] bool carries_connection() const { return updates_until_vacant_ > 0; }
  [[nodiscard]] bool ended() const { return dtls_.ended() || association_.ended(); }

 private:
  struct Move {
    Route route;
    std::uint64_t token = 0;
    Instant challenged_at;
  };

  bool shake(const DtlsRecord& record);
  void challenge(const Route& route, std::size_t most_bytes);
  void transmit(ByteView packet) override;
  void take_message(ByteView message) override;
  void take_echo(std::uint64_t token) override;

  std::uint32_t id_;
  ChannelPath path_;
  const ChannelServices& services_;
  DtlsSession dtls_;
  Association association_;

  Instant now_;                        ///< Of the record that is being read, or else of the last authentic one.
  Instant last_used_;                  ///< By a connection.
  int updates_until_vacant_ = 0;       ///< Unlike the clock, updates stand still while the server stalls.
  const ChannelPath* from_ = nullptr;  ///< While a record is being read.
  std::uint64_t newest_record_ = 0;
  int handshake_records_left_ = 128;
  std::optional<Move> move_;
};

}  // namespace gridfire
