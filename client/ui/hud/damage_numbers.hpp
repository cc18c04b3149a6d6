#pragma once

#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

/// Shows the damage that the player deals. Hits that follow each other on one body add up to one number.
class DamageNumbers {
 public:
  void note(const Cue& cue, Instant now);
  void draw(const HudView& view) const;

 private:
  struct Tally {
    Instant at{-24h};
    EntityId body = nobody;
    Point place;
    int damage = 0;
    bool fatal = false;
  };

  std::array<Tally, 12> tallies_;
};

}  // namespace gridfire
