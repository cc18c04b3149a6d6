#pragma once

#include <future>
#include <vector>

#include "common/core/address.hpp"
#include "common/net/invite.hpp"

namespace gridfire {

/// Finds a host's addresses on another thread, so that a slow name server holds up no frame.
class Lookup {
 public:
  explicit Lookup(const Invite& invite);

  /// Gives them once, when they are there. Throws `Error` if there are none.
  std::optional<std::vector<Address>> take();

 private:
  std::future<std::vector<Address>> result_;
};

}  // namespace gridfire
