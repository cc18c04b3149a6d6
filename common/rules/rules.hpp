#pragma once

#include <array>
#include <optional>

#include "common/core/angle.hpp"
#include "common/core/bounded.hpp"
#include "common/core/time.hpp"

namespace gridfire {

constexpr int max_weapons = 8;
constexpr int max_enemy_kinds = 16;
constexpr int max_ammo = 999;
constexpr int max_damage = 10'000;
constexpr int max_pellets = 32;
constexpr int max_bounces = 7;
constexpr int max_pierce = 7;
constexpr Ticks max_shootspeed = 5s;
constexpr Ticks max_bullet_life{255};
constexpr Fixed max_bullet_speed = tiles(10);
constexpr Fixed max_body_radius = tiles(3, 2);
constexpr Fixed max_splash = tiles(8);

/// Players' weapons come first, in their slots. The gun of enemy kind K is `max_weapons + K`.
enum class WeaponId : std::uint8_t {};

constexpr int slot_of(WeaponId weapon) { return static_cast<int>(weapon); }
constexpr WeaponId weapon_in(int slot) { return static_cast<WeaponId>(slot); }
constexpr WeaponId gun_of_enemy(int kind) { return weapon_in(max_weapons + kind); }
constexpr bool is_enemy_gun(WeaponId weapon) { return slot_of(weapon) >= max_weapons; }

/// Which pictures and sounds a weapon uses. `orb` is the slow shot of enemies.
enum class WeaponLook : std::uint8_t { pistol, machine_gun, shotgun, rifle, ricochet, rocket, orb };

struct Weapon {
  BoundedString<24> name;
  WeaponLook look = WeaponLook::pistol;
  Ticks shootspeed{12};
  Fixed speed;     ///< Tiles a tick.
  Ticks lifetime;  ///< How long a bullet flies.
  Fixed radius;
  int damage = 0;  ///< Of each pellet.
  /// One bullet strays within this angle; several pellets fan out evenly across it.
  Angle spread;
  int pellets = 1;
  int ammo = 0;            ///< The most that a player carries. Zero never runs out.
  int most_in_flight = 0;  ///< Bullets of one player. Zero is no limit.
  int pierce = 0;          ///< Bodies that a bullet passes through.
  int bounces = 0;
  Fixed splash;     ///< Radius of the blast where it ends.
  Fixed knockback;  ///< Tiles a tick.
};

/// How an enemy thinks, and which pictures it uses.
enum class Behaviour : std::uint8_t { wanderer, chaser, gunner, dodger, boss };
constexpr std::array<std::string_view, 5> behaviour_names{"wanderer", "chaser", "gunner", "dodger", "boss"};
constexpr auto last_behaviour = static_cast<Behaviour>(behaviour_names.size() - 1);

struct EnemyKind {
  BoundedString<24> name;
  Behaviour behaviour = Behaviour::wanderer;
  Fixed radius;
  Ticks wind_up;  ///< From the warning to the attack.
  std::optional<Weapon> gun;

  // Only the server knows the rest.
  int health = 1;
  Fixed speed;  ///< Tiles a tick.
  int bite = 0;
  int score = 1;
};

/// What a host may change in the rules file. Clients receive it on joining.
struct Rules {
  /// Everyone starts with the first, which never runs out.
  BoundedVector<Weapon, max_weapons> weapons;
  BoundedVector<EnemyKind, max_enemy_kinds> enemies;
  /// Whether a campaign map that the party returns to has its enemies again. Only the server knows.
  bool enemies_return = false;

  /// Null if there is no such weapon.
  [[nodiscard]] const Weapon* find(WeaponId id) const {
    const auto slot = static_cast<std::size_t>(id);
    if (!is_enemy_gun(id)) return slot < weapons.size() ? &weapons[slot] : nullptr;
    const std::size_t kind = slot - max_weapons;
    return kind < enemies.size() && enemies[kind].gun ? &*enemies[kind].gun : nullptr;
  }
  [[nodiscard]] const Weapon& weapon(WeaponId id) const { return *find(id); }
};

}  // namespace gridfire
