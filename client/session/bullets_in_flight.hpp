#pragma once

#include "client/session/view_buffer.hpp"
#include "common/rules/flight.hpp"

namespace gridfire {

/// A shot that the player's own prediction fired.
struct OwnShot {
  Tick tick;
  std::uint8_t number = 0;
  Shot shot;
  Lag lag{};  ///< What its input asked the server to rewind by.
};

/// A hop, a landing or a use of the ability that the player's own prediction made.
struct OwnMoment {
  Tick tick;
  When when = When::hop;
  Vec place;
  Angle aim;
  Lag lag{};
  std::uint8_t shot_number = 0;  ///< Of the shot that it follows from, if there is one.
};

/// Some weapons will not fire while too many of their bullets are in the air, so prediction must know when those end.
/// This flies them as the server will, against the snapshots. It does not depend on anything being drawn.
class BulletsInFlight {
 public:
  BulletsInFlight(const Rules& rules, const Grid& grid, const ViewBuffer& views, EntityId self)
      : rules_(rules), grid_(grid), views_(views), self_(self) {}

  /// A shot is added again whenever its tick is replayed.
  void add(const OwnShot& shot);
  /// Counts the bullets that are in the air as `tick` begins.
  InFlight count(Tick tick);
  /// No tick before this one will be counted again.
  void forget_before(Tick tick);

 private:
  struct Pellet {
    OwnShot fired;
    Flight flight;
    Tick flown_to;
  };

  [[nodiscard]] bool meets_a_body(const Pellet& pellet, const Sweep& path) const;

  const Rules& rules_;
  const Grid& grid_;
  const ViewBuffer& views_;
  EntityId self_;
  std::vector<Pellet> pellets_;
};

}  // namespace gridfire
