#pragma once

#include <mutex>
#include <optional>

#include "common/io/worker.hpp"
#include "server/webrtc/channel_access.hpp"

namespace gridfire {

/// Knows the numeric addresses at which a browser may find the server's UDP port. Any thread may use it.
class IceCandidates {
 public:
  /// `public_host` is empty, numeric or a name. A name is looked up aside, and again when it is needed a minute later.
  IceCandidates(const Address& bound, std::string public_host, std::uint16_t public_port);

  /// The router has opened the port at this address.
  void set_router(const Address& address);
  /// The best is first.
  [[nodiscard]] std::vector<IceCandidate> list() const;

 private:
  struct Known {
    std::mutex mutex;
    std::vector<Address> public_addresses;
    std::optional<Address> router;
    Instant next_lookup;
  };

  /// The caller holds the mutex, or is the constructor.
  void look_up() const;

  Address bound_;
  std::string public_host_;
  std::uint16_t public_port_;
  std::shared_ptr<Known> known_ = std::make_shared<Known>();
  std::optional<Worker> resolver_;
};

}  // namespace gridfire
