#pragma once

#include <map>
#include <optional>
#include <vector>

#include "common/core/address.hpp"
#include "common/core/time.hpp"

namespace gridfire {

struct HttpLimits {
  int connections = 128;
  int connections_per_address = 32;  ///< For IPv6, per /64.
  /// Addresses that have no more than this are alike when room is made. A browser opens several connections, and would
  /// otherwise lose them all to slow clients that each have an address of their own.
  int ordinary_per_address = 0;
  Duration request_time = 5s;  ///< To send a whole request, from connecting or from the last answer.
  Duration answer_time = 30s;  ///< To take a whole answer.
};

/// Decides which of an HTTP server's connections to close. A newcomer is always let in, and an old connection goes in
/// its place, since a limit that refused newcomers would let idle clients keep everyone out.
class HttpConnections {
 public:
  using Id = int;

  explicit HttpConnections(const HttpLimits& limits) : limits_(limits) {}

  /// Returns the connection to close if this one passes a limit. It is one of the address that has the most.
  std::optional<Id> open(Id id, const Address& remote, Instant now);
  void begin_answer(Id id, Instant now);
  void end_answer(Id id, Instant now);
  void close(Id id) { open_.erase(id); }

  /// Returns the connections whose time is up, and forgets them.
  std::vector<Id> take_overdue(Instant now);
  [[nodiscard]] std::optional<Instant> next_deadline() const;

 private:
  struct Entry {
    Address origin;
    bool answering = false;
    Instant deadline;
  };

  HttpLimits limits_;
  std::map<Id, Entry> open_;
};

}  // namespace gridfire
