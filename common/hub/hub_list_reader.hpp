#pragma once

#include "common/core/time.hpp"
#include "common/hub/hub_addresses.hpp"
#include "common/hub/hub_packet.hpp"

namespace gridfire {

/// Keeps asking a hub for the top of its list, without a socket or a clock.
class HubListReader {
 public:
  static constexpr int most_entries = 120;

  using Send = std::function<void(const Address&, ByteView)>;

  HubListReader(const std::vector<Address>& hub, const Entropy& entropy, Send send);

  void receive(const Address& from, ByteView datagram, Instant now);
  void update(Instant now);

  /// Whether the hub has answered lately. Until it has, the list is empty.
  [[nodiscard]] bool answers() const { return answered_.has_value(); }
  [[nodiscard]] const std::vector<HubListEntry>& entries() const { return entries_; }
  /// How many servers the hub lists, which may be more than were read.
  [[nodiscard]] int total() const { return total_; }
  /// The round trip to a server by the relay. The direct way is seldom longer.
  [[nodiscard]] Duration ping_of(const HubListEntry& entry) const { return round_trip_ + entry.round_trip_ms * 1ms; }

 private:
  void ask(const Address& hub, Instant now);

  HubAddresses hub_;
  Send send_;
  std::uint64_t nonce_;
  Cookie cookie_{};
  bool challenged_ = false;
  std::vector<HubListEntry> entries_;
  std::vector<HubListEntry> coming_;
  int position_ = 0;  ///< In the hub's list, of the page that is awaited.
  int total_ = 0;
  Instant due_;
  Instant asked_;
  std::optional<Instant> answered_;
  Duration round_trip_{};
};

}  // namespace gridfire
