#pragma once

#include <cstring>
#include <type_traits>

#include "common/core/ids.hpp"
#include "common/rules/rules.hpp"

namespace gridfire {

/// What every player sees around itself, in tiles, whatever its window.
constexpr Vec half_view{tiles(18), tiles(10)};

constexpr int full_health = 100;

/// A place at the precision of snapshots and history: 32 to a tile.
struct Spot {
  static constexpr int shift = Fixed::fraction_bits - 5;

  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Spot, Spot) = default;
  friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Spot spot_of(Vec place) { return {place.x.raw >> Spot::shift, place.y.raw >> Spot::shift}; }
/// The middle of the spot, which lies in the same cell as any place that gave it.
constexpr Vec place_of(Spot spot) {
  return {{(spot.x * 2 + 1) << (Spot::shift - 1)}, {(spot.y * 2 + 1) << (Spot::shift - 1)}};
}

enum class BodyKind : std::uint8_t { player, enemy, pickup, flag, prop };

/// Bits of `BodyState::flags`.
enum BodyFlag : std::uint16_t {
  hopping = 1,
  shielded = 2,    ///< It has just spawned, and cannot be hurt.
  winding_up = 4,  ///< It is about to attack.
  downed = 8,      ///< It waits for a revive, and `health` is its progress.
  carrying = 16,   ///< It has the other side's flag.
  burning = 32,
  chilled = 64,
  stunned = 128,
  armoured = 256,    ///< A shield effect takes the next damage.
  dashing = 512,     ///< It dashes, or is pulled.
  grabbed = 1024,    ///< An enemy holds this player.
  acting = 2048,     ///< This enemy's charge, lunge, volley or hold is under way.
  buried = 4096,     ///< It is under the ground, where nothing hits it.
  breakable = 8192,  ///< Bullets can hit this prop.
};
constexpr int all_body_flags = 16'383;
constexpr int max_body_form = 63;
constexpr int lives_told_apart = 8;

/// A pickup's `variant` is its `PickupKind`, or for a perk this plus its id. Replays hold the number.
constexpr int first_perk_variant = 64;

/// The part of a body that seldom changes.
struct BodyState {
  BodyKind kind = BodyKind::player;
  WeaponId weapon{};  ///< What a player holds or a pickup gives, and otherwise zero.
  Team team = Team::none;
  std::uint8_t variant = 0;  ///< An index into `Rules::enemies` or `Rules::props`, or what a pickup is.
  /// Counts spawns in this slot, modulo `lives_told_apart`. Nothing is interpolated or hit across a change of it.
  std::uint8_t life = 0;
  std::uint8_t health = 0;  ///< Per cent, rounded up. A prop that cannot break has the time that it has left.
  std::uint8_t form = 0;    ///< The tier of `weapon`, or for an enemy `form_of` its move and its rank.
  std::uint16_t flags = 0;
  EntityId owner = nobody;  ///< The player who left this prop.

  [[nodiscard]] constexpr bool is(BodyFlag bit) const { return (flags & bit) != 0; }
  /// Whether bullets can hit it.
  [[nodiscard]] constexpr bool solid() const {
    return kind <= BodyKind::enemy ? (flags & (downed | buried)) == 0 : is(breakable);
  }
  /// What a pickup gives.
  [[nodiscard]] constexpr Item item() const {
    if (variant < first_perk_variant) return {static_cast<PickupKind>(variant), weapon, form};
    return {.kind = PickupKind::perk, .perk = static_cast<PerkId>(variant - first_perk_variant)};
  }

  /// Compares the bytes, which takes two comparisons and not ten.
  friend bool operator==(const BodyState& a, const BodyState& b) { return std::memcmp(&a, &b, sizeof(BodyState)) == 0; }
};

static_assert(std::has_unique_object_representations_v<BodyState>, "padding would spoil the comparison");

constexpr BodyState pickup_state(Item item, std::uint8_t life = 0) {
  const int variant =
      item.kind == PickupKind::perk ? first_perk_variant + static_cast<int>(item.perk) : static_cast<int>(item.kind);
  return {.kind = BodyKind::pickup,
          .weapon = item.weapon,
          .variant = static_cast<std::uint8_t>(variant),
          .life = life,
          .form = item.tier};
}

/// A player, enemy, pickup, flag or prop, as others see it on one tick.
struct Body {
  Spot spot;
  EntityId id = nobody;  ///< `nobody` marks an empty slot.
  std::uint8_t facing = 0;
  BodyState state;

  friend bool operator==(const Body&, const Body&) = default;
};

static_assert(sizeof(Body) == 24, "history holds 64 of these for every entity");

constexpr std::uint8_t facing_of(Angle angle) { return static_cast<std::uint8_t>((angle.raw + 128) >> 8); }
constexpr Angle angle_of_facing(std::uint8_t facing) { return wrap_angle(facing << 8); }

inline Fixed radius_of(BodyState state, const Rules& rules) {
  if (state.kind == BodyKind::prop) return rules.props[state.variant].radius;
  const bool enemy = state.kind == BodyKind::enemy && state.variant < rules.enemies.size();
  return enemy ? rules.enemies[state.variant].radius : player_radius;
}

}  // namespace gridfire
