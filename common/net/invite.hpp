#pragma once

#include "common/net/datagram.hpp"
#include "common/net/handshake/keys.hpp"

namespace gridfire {

constexpr std::uint16_t default_hub_port = 7450;
constexpr std::size_t max_code_size = 16;

/// Where a server is and, if its host passed them on, how to know it and how to get in.
struct Invite {
  std::string host;                   ///< A name or a numeric address, without brackets.
  std::uint16_t port = default_port;  ///< This is the UDP port.
  std::optional<PublicKey> key;
  std::string password;
  /// The server's code at a hub, as it was written. With one, `host` and `port` are the hub's.
  std::string code;
  /// The page's URL, ending in a slash, unless that is `http://host:port/`.
  std::string page;

  /// Reads `host`, `host:port`, `v6`, `[v6]:port`, `hub/CODE`, and what `to_string` and `link` write, also among the
  /// words, quotes and line breaks that pasting adds. Throws `Error`, which never repeats the password.
  static Invite parse(std::string_view text);

  /// `host:port` or `[v6]:port`, which is safe to log.
  [[nodiscard]] std::string address() const;
  /// `gridfire://host:port/[CODE/]KEY?password`, or `address()` where there is no more to say.
  [[nodiscard]] std::string to_string() const;
  /// `http://host:port/[CODE]#KEY[:port]?password`, which a browser opens too. It sends no server what follows the
  /// `#`. The UDP port stands there if it is not the URL's.
  [[nodiscard]] std::string link() const;

  friend bool operator==(const Invite&, const Invite&) = default;
};

}  // namespace gridfire
