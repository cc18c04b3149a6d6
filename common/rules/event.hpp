#pragma once

#include <variant>

#include "common/rules/flight.hpp"

namespace gridfire {

/// Of the directions in `HitTaken` and `ShotHeard`, players learn only the top bits.
constexpr int hit_direction_bits = 5;
constexpr int heard_direction_bits = 3;

/// A body in view pulled its trigger, or an effect fired for it.
struct ShotFired {
  EntityId shooter = nobody;
  Shot shot;
  /// An effect's shot may come from anywhere and with any weapon, so it says whose side it is on.
  std::optional<Team> effect_of;
  EntityId spared = nobody;  ///< An effect's shot passes through the body in which it starts.
  friend bool operator==(const ShotFired&, const ShotFired&) = default;
};

/// A bullet whose shot the player was not sent came into sight.
struct BulletSeen {
  WeaponId weapon{};
  Team team = Team::none;
  Spot spot;
  Angle heading;
  std::uint8_t ticks_left = 0;
  std::uint8_t bounces_left = 0;
  Boost boost;
  Path path = Path::straight;
  std::uint8_t life = 0;  ///< It is zero on a straight path.
  friend bool operator==(const BulletSeen&, const BulletSeen&) = default;
};

/// The player's shot hit.
struct HitLanded {
  EntityId victim = nobody;
  std::uint8_t shot_number = 0;
  bool fatal = false;
  int damage = 0;
  bool blocked = false;  ///< A shield took it.
  friend bool operator==(const HitLanded&, const HitLanded&) = default;
};

/// The player was hit.
struct HitTaken {
  Angle from;  ///< Towards where it came from.
  int damage = 0;
  friend bool operator==(const HitTaken&, const HitTaken&) = default;
};

/// A hidden player fired. Only a rough direction is given away.
struct ShotHeard {
  WeaponId weapon{};
  Angle from;
  friend bool operator==(const ShotHeard&, const ShotHeard&) = default;
};

struct BodyDied {
  Body body;
  friend bool operator==(const BodyDied&, const BodyDied&) = default;
};

struct Blast {
  WeaponId weapon{};
  Spot spot;
  EntityId shooter = nobody;
  Boost boost;
  Team team = Team::none;
  friend bool operator==(const Blast&, const Blast&) = default;
};

/// An effect went off, and has something to show.
struct EffectSeen {
  EffectKind kind = EffectKind::blast;
  EntityId owner = nobody;
  Team team = Team::none;
  Spot spot;
  Spot to;        ///< An arc ends here. For other effects it is `spot`.
  int reach = 0;  ///< The radius, in spots.
  friend bool operator==(const EffectSeen&, const EffectSeen&) = default;
};

constexpr int max_effect_reach = max_effect_radius.raw >> Spot::shift;

/// The player picked something up.
struct PickedUp {
  Item item;
  friend bool operator==(const PickedUp&, const PickedUp&) = default;
};

/// Something that happens once, in the form that a client receives.
struct Event {
  Tick tick;
  std::variant<ShotFired, BulletSeen, HitLanded, HitTaken, ShotHeard, BodyDied, Blast, PickedUp, EffectSeen> what;
  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace gridfire
