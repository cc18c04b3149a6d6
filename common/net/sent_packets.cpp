#include "common/net/sent_packets.hpp"

namespace gridfire {

void SentPackets::push(const SentPacket& packet) {
  if (size() == ring_.size()) {
    resize(2 * size());
  } else if (ring_.size() > 4 * least && size() < ring_.size() / 8) {
    resize(ring_.size() / 2);
  }
  (*this)[next_++] = packet;
}

void SentPackets::resize(std::size_t capacity) {
  std::vector<SentPacket> ring(capacity);
  for (PacketNumber number = oldest_; number < next_; ++number) ring[number & (capacity - 1)] = (*this)[number];
  ring_ = std::move(ring);
}

}  // namespace gridfire
