#pragma once

#include <optional>
#include <span>

#include "common/map/map.hpp"
#include "common/rules/avatar.hpp"
#include "common/rules/hit.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// An enemy's bullet.
struct SeenShot {
  std::uint32_t id = 0;
  Vec place;
  Vec velocity;
  Vec end;  ///< Where it will end, walls aside.
  Fixed radius;
  Fixed blast;  ///< If it is lobbed, the radius of the blast where it lands.
};

/// All that a pilot knows on one tick: what a player has on the screen.
struct Perception {
  const Map& map;
  const Rules& rules;
  const MatchStatus& status;
  Tick now;
  EntityId id = nobody;
  Team team = Team::none;
  const Avatar& avatar;
  /// The bodies in view, its own among them, sorted by id.
  std::span<const Body> bodies;
  /// Where the nearest person of its party is, for a bot that has one to follow.
  std::optional<Vec> leader = std::nullopt;
  std::span<const SeenShot> shots = {};
  const Grid* terrain = nullptr;  ///< Without it, the map must have no things.
  bool provoked = true;           ///< It or a squad mate has just been hit.

  [[nodiscard]] const Grid& grid() const { return terrain != nullptr ? *terrain : map.grid; }
  [[nodiscard]] Vec place() const { return avatar.runner.place; }
  [[nodiscard]] const Weapon& held_weapon() const { return rules.weapon(avatar.gunner.weapon()); }
  [[nodiscard]] bool is_friend(const Body& body) const {
    return body.state.kind == BodyKind::player && body.id != id && !opposed(team, body.state.team);
  }
  [[nodiscard]] bool is_foe(const Body& body) const {
    return opposed(team, body.state.team) && can_hit(rules, id, team, body.id, body.state);
  }
};

}  // namespace gridfire
