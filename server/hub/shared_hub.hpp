#pragma once

#include <mutex>

#include "common/io/system.hpp"
#include "server/hub/core/hub.hpp"

namespace gridfire {

/// The hub, for the loop and the HTTP threads together. Those hold it only to copy something out.
class SharedHub {
 public:
  SharedHub(HubConfig config, SendDatagram send, Hub::Log log)
      : hub_(std::move(config), system_entropy, std::move(send), std::move(log), now()) {}

  auto with(const auto& action) {
    const std::lock_guard lock(mutex_);
    return action(hub_);
  }

 private:
  std::mutex mutex_;
  Hub hub_;
};

}  // namespace gridfire
