#include "client/app/lookup.hpp"

#include <thread>

#include "common/io/udp_socket.hpp"

namespace gridfire {

Lookup::Lookup(const Invite& invite) {
  std::packaged_task<std::vector<Address>()> task(
      [host = invite.host, port = invite.port] { return resolve(host, port); });
  result_ = task.get_future();
  if (Address::parse(invite.host)) {
    task();
  } else {
    // A lookup cannot be interrupted, and Cancel must not wait for it.
    std::thread(std::move(task)).detach();
  }
}

std::optional<std::vector<Address>> Lookup::take() {
  if (!result_.valid() || result_.wait_for(0s) != std::future_status::ready) return std::nullopt;
  return result_.get();
}

}  // namespace gridfire
