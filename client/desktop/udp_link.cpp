#include "client/desktop/udp_link.hpp"

#include "client/desktop/pending.hpp"

namespace gridfire {

Pending<std::vector<Address>> look_up(const Invite& invite) {
  const auto find = [host = invite.host, port = invite.port] { return resolve(host, port); };
  if (!Address::parse(invite.host)) return run_pending(std::make_shared<Worker>(), find);
  // An address needs no name server, and is there for the first frame.
  return [found = std::optional(find())]() mutable { return std::exchange(found, std::nullopt); };
}

bool UdpLink::ready() {
  if (auto addresses = lookup_()) socket_.emplace(std::move(*addresses), invite_);
  return socket_ && socket_->ready(now());
}

void UdpLink::send(ByteView datagram, Instant now) {
  socket_->send(datagram, now);
  socket_->flush(now);
}

}  // namespace gridfire
