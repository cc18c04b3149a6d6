#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "common/core/time.hpp"
#include "common/net/datagram.hpp"

namespace gridfire {

/// What one direction of a link does wrong. Chances run from 0 to 1. A round trip of 150 ms is 75 ms each way.
struct LinkFaults {
  Duration delay{};
  Duration jitter{};  ///< Each datagram takes up to this much more or less. That alone keeps them in order.
  double loss = 0;
  double burst = 1;    ///< How many are lost in a row, on average. `loss` stays the share of all.
  double reorder = 0;  ///< The chance of being held back for up to `reorder_delay`, while others pass.
  Duration reorder_delay = 50ms;
  double duplicate = 0;
  double corrupt = 0;                ///< The chance of one flipped bit.
  std::size_t bytes_per_second = 0;  ///< Zero for no limit.
  std::size_t queue_bytes = 65536;   ///< What may wait for `bytes_per_second`; more is dropped.
  std::size_t mtu = 65536;           ///< Larger datagrams vanish.
  bool cut = false;                  ///< Everything that is sent meanwhile vanishes.
};

/// A bad link as people describe it, and as the flags --delay, --jitter and --loss take it.
struct LinkTrouble {
  int delay_ms = 0;  ///< Of the round trip.
  int jitter_ms = 0;
  double loss_percent = 0;

  [[nodiscard]] LinkFaults each_way() const {
    return {.delay = delay_ms * 500us, .jitter = jitter_ms * 1ms, .loss = loss_percent / 100};
  }
};

/// One direction of a bad network. The same seed and the same calls give the same faults. Its buffers are reused,
/// so it stops allocating once it has been as full as it gets.
class FaultyLink {
 public:
  explicit FaultyLink(std::uint64_t seed = 0, const LinkFaults& initial = {}) : faults(initial), random_{seed} {}

  void send(const Route& route, ByteView datagram, Instant now);
  /// Hands over what has arrived by `now`. `receiver` may send on this link.
  void deliver(Instant now, const SendDatagram& receiver);
  /// The same, with the time at which each arrived.
  void deliver(Instant now, const std::function<void(const Route&, ByteView, Instant arrival)>& receiver);

  LinkFaults faults;  ///< May be changed at any time.

 private:
  struct PendingDatagram {
    Instant arrival;
    std::uint64_t order = 0;
    Route route;
    Bytes bytes;
  };

  static bool arrives_later(const PendingDatagram& a, const PendingDatagram& b);
  double roll();
  Duration roll_up_to(Duration most);
  bool loses_next();
  void carry(const Route& route, ByteView datagram, Instant arrival);

  Random random_;
  std::vector<PendingDatagram> under_way_;  ///< A heap, with the first to arrive on top.
  std::vector<Bytes> spare_;
  std::uint64_t carried_ = 0;
  Instant busy_until_;
  Instant last_arrival_;
  bool losing_ = false;
};

}  // namespace gridfire
