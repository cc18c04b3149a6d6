#pragma once

#include <string>

#include "common/net/handshake/keys.hpp"

namespace gridfire {

/// A limit for each network counts an IPv4 address or an IPv6 /48. The hub's own machine is spared those.
struct HubConfig {
  Key secret{};       ///< Codes follow from it.
  std::string token;  ///< With one, the hub is closed to servers that lack it.

  int max_servers = 20'000;
  int servers_per_network = 64;
  int max_listed = 1000;
  int listed_per_network = 8;

  int max_guests = 4096;  ///< Who may be relayed at once.
  int guests_per_server = 1024;
  int guests_per_network = 256;
  int relay_rate = 256 << 10;  ///< Bytes a second to each guest. A quarter of it may come back.
};

/// Totals since the start.
struct HubCounters {
  std::int64_t registrations = 0;
  std::int64_t refused_servers = 0;
  std::int64_t introductions = 0;
  std::int64_t refused_guests = 0;  ///< For whom the relay had no room.
  std::int64_t wrong_codes = 0;
  std::int64_t relayed_packets = 0;
  std::int64_t relayed_bytes = 0;
  std::int64_t limited_packets = 0;
  std::int64_t junk_packets = 0;
};

}  // namespace gridfire
