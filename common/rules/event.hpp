#pragma once

#include <variant>

#include "common/rules/flight.hpp"

namespace gridfire {

/// Of the directions in `HitTaken` and `ShotHeard`, players learn only the top bits.
constexpr int hit_direction_bits = 5;
constexpr int heard_direction_bits = 3;

/// A body in view pulled its trigger.
struct ShotFired {
  EntityId shooter = nobody;
  Shot shot;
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
  friend bool operator==(const BulletSeen&, const BulletSeen&) = default;
};

/// The player's shot hit.
struct HitLanded {
  EntityId victim = nobody;
  std::uint8_t shot_number = 0;
  bool fatal = false;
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
  friend bool operator==(const Blast&, const Blast&) = default;
};

/// The player picked something up.
struct PickedUp {
  Item item;
  friend bool operator==(const PickedUp&, const PickedUp&) = default;
};

/// Something that happens once, in the form that a client receives.
struct Event {
  Tick tick;
  std::variant<ShotFired, BulletSeen, HitLanded, HitTaken, ShotHeard, BodyDied, Blast, PickedUp> what;
  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace gridfire
