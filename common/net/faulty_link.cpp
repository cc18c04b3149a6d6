#include "common/net/faulty_link.hpp"

#include <algorithm>
#include <tuple>

namespace gridfire {

void FaultyLink::send(const Route& route, ByteView datagram, Instant now) {
  if (faults.cut || datagram.size() > faults.mtu || loses_next()) return;
  Instant leaves = now;
  if (faults.bytes_per_second > 0) {
    const auto time_for = [&](std::size_t bytes) { return Duration(bytes * 1'000'000'000 / faults.bytes_per_second); };
    if (busy_until_ > now + time_for(faults.queue_bytes)) return;
    leaves = busy_until_ = std::max(busy_until_, now) + time_for(datagram.size());
  }
  const Duration delay = std::max(faults.delay - faults.jitter + roll_up_to(2 * faults.jitter), Duration::zero());
  last_arrival_ = std::max(last_arrival_, leaves + delay);

  const bool held_back = roll() < faults.reorder;
  carry(route, datagram, last_arrival_ + (held_back ? roll_up_to(faults.reorder_delay) : Duration::zero()));
  if (roll() < faults.duplicate) carry(route, datagram, last_arrival_ + roll_up_to(faults.reorder_delay));
}

void FaultyLink::deliver(Instant now, const SendDatagram& receiver) {
  deliver(now, [&](const Route& route, ByteView datagram, Instant) { receiver(route, datagram); });
}

void FaultyLink::deliver(Instant now, const std::function<void(const Route&, ByteView, Instant)>& receiver) {
  while (!under_way_.empty() && under_way_.front().arrival <= now) {
    std::ranges::pop_heap(under_way_, arrives_later);
    PendingDatagram pending = std::move(under_way_.back());
    under_way_.pop_back();
    receiver(pending.route, pending.bytes, pending.arrival);
    spare_.push_back(std::move(pending.bytes));
  }
}

bool FaultyLink::arrives_later(const PendingDatagram& a, const PendingDatagram& b) {
  return std::tie(a.arrival, a.order) > std::tie(b.arrival, b.order);
}

double FaultyLink::roll() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

Duration FaultyLink::roll_up_to(Duration most) { return std::chrono::duration_cast<Duration>(most * roll()); }

bool FaultyLink::loses_next() {
  if (faults.burst <= 1 || faults.loss <= 0 || faults.loss >= 1) return roll() < faults.loss;
  // Two states, with the chances of leaving each set to give the mean burst and the overall share.
  const double recovers = 1 / faults.burst;
  losing_ = roll() < (losing_ ? 1 - recovers : recovers * faults.loss / (1 - faults.loss));
  return losing_;
}

void FaultyLink::carry(const Route& route, ByteView datagram, Instant arrival) {
  Bytes bytes;
  if (!spare_.empty()) {
    bytes = std::move(spare_.back());
    spare_.pop_back();
  }
  bytes.assign(datagram.begin(), datagram.end());
  if (!bytes.empty() && roll() < faults.corrupt) {
    const int bit = random_.below(static_cast<int>(bytes.size()) * 8);
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << (bit % 8));
  }
  under_way_.push_back({arrival, carried_++, route, std::move(bytes)});
  std::ranges::push_heap(under_way_, arrives_later);
}

}  // namespace gridfire
