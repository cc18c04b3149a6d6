#pragma once

#include "client/game/game_services.hpp"
#include "common/hub/hub_list_reader.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {

/// Asks one hub for its list.
class HubSearch {
 public:
  /// `text` is written as `Preferences::hub` is.
  explicit HubSearch(const std::string& text);
  HubSearch(const HubSearch&) = delete;
  HubSearch& operator=(const HubSearch&) = delete;

  void update(Instant now);
  void add_to(std::vector<ListedServer>& servers) const;
  [[nodiscard]] const ListingHub& hub() const { return hub_; }

 private:
  ListingHub hub_;
  Pending<std::vector<Address>> lookup_;
  UdpSocket socket_{{.receive_buffer = 1 << 16}};
  std::optional<HubListReader> reader_;
  Instant patient_until_;
};

}  // namespace gridfire
