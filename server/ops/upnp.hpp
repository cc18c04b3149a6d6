#pragma once

#include <future>
#include <optional>
#include <string>

namespace gridfire {

/// Asks the home router, by UPnP, to pass a UDP port on to this machine for as long as this object lives. Routers are
/// slow to answer, so it is done on another thread.
class RouterPort {
 public:
  struct Outcome {
    /// The router's own address on its far side, if the port is open.
    std::string outer_address;
    std::string problem;
  };

  /// `bound_address` is the IPv4 address that the server listens on, or empty for all.
  RouterPort(int port, const std::string& bound_address);
  RouterPort(const RouterPort&) = delete;
  RouterPort& operator=(const RouterPort&) = delete;
  /// Closes the port. It waits a second at most: the lease runs out by itself.
  ~RouterPort();

  /// Has a value once, when the router has answered or none was found.
  std::optional<Outcome> take_outcome();

 private:
  std::promise<void> stop_;
  std::future<Outcome> outcome_;
  std::future<void> closed_;
};

}  // namespace gridfire
