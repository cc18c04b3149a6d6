#pragma once

#include "common/rules/build.hpp"
#include "common/rules/flight.hpp"
#include "common/rules/gunner.hpp"
#include "common/rules/movement.hpp"

namespace gridfire {

constexpr int max_grip = 63;
/// In tiles a tick.
constexpr Fixed glide_speed = tiles(5, ticks_per_second);

/// What a mode keeps a player from doing.
enum class Restraint : std::uint8_t {
  none,
  one_weapon,  ///< The weapon in hand never runs out, and cannot be changed or dropped.
  unarmed,
  gliding,  ///< The player is unarmed and in the air, and passes over everything.
};

/// The part of a player that its own inputs decide, and that its client therefore predicts.
struct Avatar {
  Runner runner;
  Gunner gunner;
  Presses answered;  ///< The presses that have been acted on or passed over.
  /// While an enemy's grip lasts, the player cannot run, hop or fire. Each press of hop takes one off.
  std::uint8_t grip = 0;
  bool crawling = false;  ///< The player is down, and has only the starting weapon.
  Build build;
  Restraint restraint = Restraint::none;

  friend bool operator==(const Avatar&, const Avatar&) = default;
};

/// What a player did on one tick.
struct Actions {
  std::optional<Shot> shot;  ///< Its number is `gunner.shots_fired` afterwards.
  std::uint8_t tier = 0;     ///< Of the weapon that fired.
  bool hopped = false;
  bool landed = false;
  bool used_ability = false;
  std::optional<WeaponSlot> dropped;

  /// Calls `visit(when)` for each moment but the shot.
  void for_each_moment(auto&& visit) const {
    if (hopped) visit(When::hop);
    if (landed) visit(When::landing);
    if (used_ability) visit(When::use);
  }
};

/// Simulates one tick of one player. Client and server both call this, so it reads nothing but its arguments. Of the
/// effects that the player sets off, it applies the foreseeable dashes.
Actions act(Avatar& avatar, const Input& input, const InFlight& in_flight, const Rules& rules, const Grid& grid);

}  // namespace gridfire
