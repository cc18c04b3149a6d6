#pragma once

#include <algorithm>
#include <bitset>

#include "common/core/time.hpp"
#include "common/net/datagram.hpp"

namespace gridfire {

/// How far behind the newest packet another may be and still be opened and acked.
constexpr int ack_window = 120;

/// Which packets one side has opened.
struct Ack {
  PacketNumber newest = 0;
  int span = 0;                     ///< How many packets before `newest` it speaks of; a multiple of eight.
  std::bitset<ack_window> missing;  ///< Bit 0 is the packet before `newest`. Clear beyond `span`.
  std::optional<Duration> delay;    ///< How long ago `newest` was opened, unless that is too long to say.

  [[nodiscard]] bool covers(PacketNumber number) const {
    const PacketNumber age = newest - number;
    return age == 0 || (age > 0 && age <= span && !missing[age - 1]);
  }
};

/// The packets that have been opened: the replay window, and the source of acks.
class ReceivedPackets {
 public:
  explicit ReceivedPackets(PacketNumber first, Instant now) : newest_(first - 1), known_(newest_), newest_at_(now) {}

  [[nodiscard]] PacketNumber newest() const { return newest_; }
  /// Neither opened before nor too old to tell.
  [[nodiscard]] bool is_fresh(PacketNumber number) const;
  void add(PacketNumber number, Instant now);
  /// The peer has seen an ack that reached up to `number`, so later acks need not go far behind it.
  void peer_knows(PacketNumber number) { known_ = std::max(known_, number); }
  [[nodiscard]] Ack ack(Instant now) const;

 private:
  PacketNumber newest_;
  PacketNumber known_;
  Instant newest_at_;
  std::bitset<ack_window> missing_;
};

}  // namespace gridfire
