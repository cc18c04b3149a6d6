#pragma once

#include "client/session/view_buffer.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {

constexpr EntityId the_player = entity_at(0);
constexpr EntityId the_rival = entity_at(1);

constexpr Tick tick_at(int number) { return Tick(Ticks(1000 + number)); }
constexpr GameTime time_at(double ticks) { return tick_at(0) + GameSpan(ticks); }

/// A player in the middle of the spot that begins at `x` and `y` tiles.
inline Body player_at(EntityId id, double x, double y) { return {spot_of(vec_of({x, y})), id, 0, {.health = 100}}; }

/// What the parts of a session need round them: an empty field, and a gun whose bullets fly half a tile a tick.
struct SessionStage {
  SessionStage() { rules.add_weapon({.shootspeed = Ticks{4}, .speed = tiles(1, 2), .lifetime = Ticks{40}}); }

  static Grid empty_field() {
    Random unused;
    return pillared_grid({60, 30}, 0, unused);
  }

  Grid grid = empty_field();
  Rules rules;
  ViewBuffer views;
};

}  // namespace gridfire
