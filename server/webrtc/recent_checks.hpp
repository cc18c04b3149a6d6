#pragma once

#include "server/webrtc/data_channel.hpp"

namespace gridfire {

/// Names one visit of one browser on all its paths. It is a keyed hash of the ICE username, and zero if that is
/// unknown.
using VisitId = std::uint64_t;

/// Remembers which visit lately sent a check by which path, in a fixed amount of memory. Anyone can write to it, so it
/// only ever hints at the channel that a record may be for.
class RecentChecks {
 public:
  struct Check {
    ChannelPath path;
    VisitId visit = 0;
  };

  explicit RecentChecks(const Entropy& entropy);

  [[nodiscard]] VisitId visit_named(std::string_view username) const;
  /// This replaces whatever was in the slot of the check's route.
  void note(const Check& check) { slots_[slot_of(check.path.route)] = check; }
  [[nodiscard]] VisitId visit_on(const Route& route) const;

  [[nodiscard]] std::uint16_t slot_of(const Route& route) const;
  [[nodiscard]] const Check& in_slot(std::uint64_t slot) const { return slots_[slot % slots_.size()]; }

 private:
  std::array<std::uint8_t, 16> secret_;
  std::vector<Check> slots_;
};

}  // namespace gridfire
