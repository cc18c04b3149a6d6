#pragma once

#include <vector>

#include "common/core/time.hpp"
#include "common/net/datagram.hpp"

namespace gridfire {

/// A packet that was given up as `lost` can still become `acked`.
enum class PacketFate : std::uint8_t { in_flight, lost, acked };

struct SentPacket {
  Instant at;
  std::int64_t piece_begin = 0;
  PacketNumber newest_acked = 0;  ///< By the ack that it carried.
  std::uint16_t piece_size = 0;
  std::uint16_t size = 0;
  std::uint16_t loss_sample = 0;  ///< `Congestion::lost` gave this.
  bool has_payload = false;
  PacketFate fate = PacketFate::in_flight;
};

/// The packets that an ack may still speak of, in a ring that grows and shrinks with their number.
class SentPackets {
 public:
  explicit SentPackets(PacketNumber first) : oldest_(first), next_(first), ring_(least) {}

  [[nodiscard]] PacketNumber oldest() const { return oldest_; }
  [[nodiscard]] PacketNumber next() const { return next_; }
  [[nodiscard]] std::size_t size() const { return next_ - oldest_; }
  SentPacket& operator[](PacketNumber number) { return ring_[number & (ring_.size() - 1)]; }
  const SentPacket& operator[](PacketNumber number) const { return ring_[number & (ring_.size() - 1)]; }

  void push(const SentPacket& packet);
  void pop() { ++oldest_; }

 private:
  static constexpr std::size_t least = 16;

  void resize(std::size_t capacity);

  PacketNumber oldest_;
  PacketNumber next_;
  std::vector<SentPacket> ring_;  ///< Its size is a power of two.
};

}  // namespace gridfire
