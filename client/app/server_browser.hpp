#pragma once

#include "client/app/lookup.hpp"
#include "client/app/stored_files.hpp"
#include "client/ui/menus/menus.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {

/// How many ports, from the default one up, are searched on the local network.
constexpr int searched_ports = 10;

/// Keeps asking the local network and the recent servers how they are, for as long as it lives.
class ServerBrowser {
 public:
  explicit ServerBrowser(const std::vector<KnownServer>& known);

  void update(Instant now);
  /// Those that answer come first. Beyond that the order is kept, so that rows seldom move under the pointer.
  [[nodiscard]] std::vector<ListedServer> servers() const;

 private:
  struct Entry {
    ListedServer listed;
    std::optional<Lookup> lookup;
    std::vector<Address> addresses;
    Instant heard;
  };

  void ask(Instant now);
  void hear(const Address& from, ByteView datagram, Instant now);

  UdpSocket socket_{{.receive_buffer = 1 << 18, .send_broadcasts = true}};
  std::vector<Entry> entries_;
  /// Of the latest round of queries. Those that are broadcast carry the next number.
  std::uint64_t nonce_ = 0;
  std::optional<Instant> asked_;
};

}  // namespace gridfire
