#pragma once

// OpenSSL's DTLS 1.2, with neither its sockets nor its timers.

#include <memory>
#include <string>

#include "server/webrtc/dtls_record.hpp"

struct ssl_st;
struct ssl_ctx_st;
struct bio_method_st;

namespace gridfire {

enum class DtlsRole : std::uint8_t { server, client };

/// What sessions share. It must outlive them.
class DtlsContext {
 public:
  /// A server's gets a new key and a certificate that it signs itself. Throws `Error`.
  explicit DtlsContext(DtlsRole role);

  /// Gives the SHA-256 of the server's certificate, as "AB:CD:...".
  [[nodiscard]] std::string fingerprint() const;

 private:
  friend class DtlsSession;

  DtlsRole role_;
  std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
  std::unique_ptr<bio_method_st, void (*)(bio_method_st*)> datagrams_;
};

/// One end of a connection. It never repeats anything by itself: the caller sends `flight` again when that is due.
class DtlsSession {
 public:
  using Buffer = std::array<std::uint8_t, max_incoming_record_size>;

  /// A client's first flight is ready at once. A server's first record must be a ClientHello whose cookie the caller
  /// has checked.
  explicit DtlsSession(const DtlsContext& context);
  DtlsSession(const DtlsSession&) = delete;
  DtlsSession& operator=(const DtlsSession&) = delete;

  /// Takes a record of the handshake. Returns whether that has made a new flight.
  bool shake(const DtlsRecord& record);
  /// The datagrams of this end's latest step in the handshake.
  [[nodiscard]] const std::vector<Bytes>& flight() const { return flight_; }

  /// Gives the data of a record that is authentic and new, and otherwise nothing. An authentic alert ends the session.
  ByteView open(const DtlsRecord& record, Buffer& buffer);
  /// These two give a datagram, or nothing unless the session is established.
  ByteView seal(ByteView data, Buffer& buffer);
  ByteView seal_close(Buffer& buffer);

  [[nodiscard]] bool established() const { return stage_ == Stage::established; }
  [[nodiscard]] bool ended() const { return stage_ == Stage::ended; }

 private:
  friend DtlsContext;
  enum class Stage : std::uint8_t { listening, shaking, established, ended };

  static void attach_callbacks(bio_method_st* method);
  ByteView read(ByteView record, Buffer& buffer);
  void write(ByteView datagram);

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  Stage stage_;
  ByteView incoming_;
  Buffer* outgoing_ = nullptr;  ///< Without this, what OpenSSL writes is part of a flight.
  std::size_t outgoing_size_ = 0;
  std::vector<Bytes> flight_;
  bool flight_is_new_ = false;
};

}  // namespace gridfire
