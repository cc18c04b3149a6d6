#pragma once

// This file finds the art for what the rules name. Where a look has no art, the art of the most similar stock thing
// stands in, so that a host's own content can be read at a glance too.

#include <array>
#include <vector>

#include "client/assets/sounds.hpp"
#include "client/assets/sprites.hpp"
#include "client/assets/styles.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

/// Players and their guns are drawn a little larger than what can be hit, so that a near miss looks near.
constexpr float player_scale = 1.14F;

/// A weapon's icon shows it from the side, and is at most 1.5 tiles by 0.75. The others are a tile across.
Sprite icon_of(const Weapon& weapon);
Sprite icon_of(const Perk& perk);
Sprite icon_of(const Ability& ability);

struct GunLook : GunStyle {
  Sprite icon{};
  Sprite held{};
  std::optional<Sprite> bullet;
  Sound sound{};
  /// The muzzle is this far from the centre of the player who holds it.
  float muzzle = 0;
};

struct EnemyLook : EnemyStyle {
  Sprite sprite{};
  Sound voice{};
  /// The front of the drawing is this far from its centre.
  float muzzle = 0;
};

struct PropLook : PropStyle {
  Sprite sprite{};
};

EnemyLook look_of(const EnemyKind& kind);

/// Holds the art for one set of rules, so that a frame looks up no names.
class Looks {
 public:
  explicit Looks(const Rules& rules);

  [[nodiscard]] const GunLook& gun(WeaponId weapon) const { return guns_[index_of(weapon)]; }
  [[nodiscard]] const EnemyLook& enemy(BodyState state) const { return enemies_[state.variant]; }
  [[nodiscard]] const PropLook& prop(BodyState state) const { return props_[state.variant]; }
  [[nodiscard]] Sprite elite_mark(std::size_t elite) const { return elites_[elite]; }
  [[nodiscard]] Sound warning(MoveKind move) const { return warnings_[static_cast<std::size_t>(move)]; }
  [[nodiscard]] std::optional<Sound> sound(EffectKind effect) const {
    return effects_[static_cast<std::size_t>(effect)];
  }
  [[nodiscard]] Sound sound(AbilityId ability) const { return abilities_[index_of(ability)]; }
  /// Returns the sound of a cell's change from one thing to another.
  [[nodiscard]] std::optional<Sound> sound(ThingId was, ThingId is) const;

 private:
  struct ThingSounds {
    std::optional<Sound> going;
    std::optional<Sound> coming;
  };

  std::vector<GunLook> guns_;
  std::vector<EnemyLook> enemies_;
  std::vector<PropLook> props_;
  std::vector<Sprite> elites_;
  std::vector<Sound> warnings_;
  std::vector<std::optional<Sound>> effects_;
  std::vector<Sound> abilities_;
  std::array<ThingSounds, max_thing_kinds + 1> things_;  ///< By `ThingId`.
};

}  // namespace gridfire
