#pragma once

#include <span>
#include <vector>

#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// Holds the events that one client has yet to acknowledge. Each goes out in two snapshots running, so that a single
/// loss delays it by only one, and again whenever all its copies are lost, until it is too old to matter.
class EventOutbox {
 public:
  /// This is well under `event_numbers`, so that no two in play share a number.
  static constexpr int capacity = 400;

  static constexpr std::int64_t no_packet = -1;

  struct Pending {
    Event event;
    std::array<std::int64_t, 2> packets{no_packet, no_packet};  ///< These carry it, and have no receipt yet.
    std::uint32_t number = 0;
    int copies_owed = 2;
  };

  /// When more happens than a link can carry, what cannot hurt the player is left out first, and then what can. The
  /// rest of the room is for what must arrive.
  [[nodiscard]] bool has_room_for_decoration() const { return pending_.size() < capacity / 4; }
  [[nodiscard]] bool has_room_for_danger() const { return pending_.size() < capacity / 2; }

  void add(const Event& event);
  /// Adds an event that is for this player alone. The marker of a hit that kills nobody is only decoration.
  void add_personal(const Event& event);
  /// Drops what is too old at `now`, and lists what the next snapshot should carry.
  void list_due(Tick now, std::vector<NumberedEvent>& due);
  /// The first `count` of that list went out in `packet`.
  void sent(std::size_t count, std::int64_t packet);
  void acknowledged(std::int64_t packet);
  void lost(std::int64_t packet);

  [[nodiscard]] std::span<const Pending> pending() const { return pending_; }

 private:
  std::vector<Pending> pending_;
  std::uint32_t next_number_ = 0;
};

}  // namespace gridfire
