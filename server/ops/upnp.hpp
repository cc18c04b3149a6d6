#pragma once

#include <optional>
#include <string>

#include "common/core/address.hpp"
#include "common/io/worker.hpp"

namespace gridfire {

/// Whether the internet can reach the server through the router.
struct RouterStatus {
  std::optional<Address> public_address;  ///< With the port.
  std::string problem;                    ///< Otherwise why not, and what would help.
  std::string page_problem;               ///< Why the page's port is closed, though the game's is open.

  friend bool operator==(const RouterStatus&, const RouterStatus&) = default;
};

/// Has the home router pass the game's UDP port and the page's TCP port on to this machine, by UPnP, for as long as
/// this object lives. It checks at intervals, so it follows a router that restarts, starts late or gets a new address.
/// A worker does the talking.
class RouterPort {
 public:
  using Changed = std::function<void(const RouterStatus&)>;

  /// `bound` is where the server listens. `changed` is called on the loop, first with what was found and then with each
  /// change.
  RouterPort(EventLoop& loop, const Address& bound, std::optional<std::uint16_t> page_port, Changed changed,
             Duration check_interval = 20s);
  /// Closes the ports. It waits for under a second, since the leases also run out by themselves.
  ~RouterPort();

 private:
  class Mapping;

  void check();
  void take(const RouterStatus& status);

  Changed changed_;
  Duration check_interval_;
  RouterStatus status_;
  std::shared_ptr<Mapping> mapping_;  ///< Only the worker uses it.
  Timer timer_;
  Mailbox mailbox_;
  Worker worker_;
};

}  // namespace gridfire
