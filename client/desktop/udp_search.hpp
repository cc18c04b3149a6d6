#pragma once

#include "client/desktop/hub_search.hpp"
#include "client/game/game_services.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {

/// Asks the local network and the recent servers for their status, and a hub for its list.
class UdpSearch final : public ServerSearch {
 public:
  explicit UdpSearch(const std::vector<KnownServer>& known);

  void update(Instant now) override;
  /// Those that answer come first. Beyond that the order is kept, so that rows seldom move under the pointer.
  [[nodiscard]] std::vector<ListedServer> servers() const override;
  void name_hub(const std::string& text) override;
  [[nodiscard]] ListingHub hub() const override { return hub_ ? hub_->hub() : ListingHub{}; }

 private:
  struct Entry {
    ListedServer listed;
    Pending<std::vector<Address>> lookup;
    std::vector<Address> addresses;
    Instant heard;
  };

  void ask(Instant now);
  void hear(const Address& from, ByteView datagram, Instant now);

  UdpSocket socket_{{.receive_buffer = 1 << 18, .send_broadcasts = true}};
  std::vector<Entry> entries_;
  std::string hub_name_;
  std::optional<HubSearch> hub_;
  /// This marks the latest round of queries. Those that are broadcast carry the next number.
  std::uint64_t nonce_ = 0;
  std::optional<Instant> asked_;
};

}  // namespace gridfire
