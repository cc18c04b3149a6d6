#pragma once

#include "common/net/datagram.hpp"
#include "common/net/handshake/keys.hpp"

namespace gridfire {

/// Where a server is and, if its host passed them on, how to know it and how to get in.
struct Invite {
  std::string host;  ///< A name or a numeric address, without brackets.
  std::uint16_t port = default_port;
  std::optional<PublicKey> key;
  std::string password;

  /// Reads `host`, `host:port`, `v6`, `[v6]:port` or `gridfire://host:port/KEY?password`, also with the spaces, quotes
  /// and line breaks that pasting adds. Throws `Error`, which never repeats the password.
  static Invite parse(std::string_view text);

  /// `host:port` or `[v6]:port`, which is safe to log.
  [[nodiscard]] std::string address() const;
  /// What `parse` reads: `address()` where there is no key and no password.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Invite&, const Invite&) = default;
};

}  // namespace gridfire
