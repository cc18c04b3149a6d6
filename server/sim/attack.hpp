#pragma once

#include <optional>

#include "common/core/ids.hpp"
#include "common/map/grid.hpp"
#include "common/rules/input.hpp"
#include "common/rules/weapon.hpp"

namespace gridfire {

/// A hit by a bullet, a blast, a bite or an effect. Whatever it sets off inherits it, and so has the same owner.
struct Attack {
  EntityId attacker = nobody;
  Team team = Team::none;
  std::optional<WeaponId> weapon;  ///< The weapon that gets the credit. A bite has none.
  std::uint8_t shot_number = 0;
  int damage = 0;  ///< Before `power`, difficulty and the damage scale are applied.
  Angle heading;
  Fixed knockback;
  bool direct = false;                     ///< A bullet struck the victim itself.
  std::uint8_t depth = 0;                  ///< How many effects led up to it.
  std::int16_t power = 0;                  ///< The per cent that perks and tiers add to its damage.
  std::optional<std::uint8_t> enemy_kind;  ///< It is set if an enemy began it, which may since have died.
  ThingId thing = ThingId::none;           ///< The thing that began it. Its attacker then only gets the credit.
};

/// A moment at which triggers go off.
struct Occasion {
  Attack cause;  ///< It gives the owner, the heading, and the damage of which an effect may take a share.
  Vec place;
  EntityId target = nobody;  ///< The body that was hit, or that hurt the owner.
  /// It is set if the owner's client has predicted the moment, and says how late that client sees the others.
  std::optional<Lag> foreseen;
};

/// An effect that a trigger has set off, and that waits for its turn.
struct PendingEffect {
  Effect effect;
  Occasion occasion;
  std::uint8_t target_life = 0;
  bool needs_aim = false;  ///< A shot that seeks is not fired if it finds nobody.
};

/// What effects have done to a player or an enemy, and that no client predicts.
struct Afflictions {
  std::uint8_t burn_beats = 0;
  /// These three are for enemies. A player's are in its `Runner`.
  std::uint8_t chill_beats = 0;
  std::uint8_t stun_beats = 0;
  std::uint8_t flung_ticks = 0;
  std::int16_t armour = 0;  ///< Damage comes off this first.
  std::int16_t burn_damage = 0;
  EntityId burnt_by = nobody;
  Team burnt_for = Team::none;
  std::optional<WeaponId> burnt_with;
};

}  // namespace gridfire
