#pragma once

#include <array>
#include <optional>
#include <ranges>

#include "common/core/angle.hpp"
#include "common/core/bounded.hpp"
#include "common/core/time.hpp"

namespace gridfire {

// The largest catalogue must fit in one `MapOffer`.
constexpr int max_player_weapons = 64;
constexpr int max_enemy_kinds = 64;
constexpr int max_weapon_kinds = max_player_weapons + max_enemy_kinds;

constexpr Fixed player_radius = tiles(11, 32);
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

/// A position in `Rules::weapons`. It says nothing of a weapon's slot, key or picture, or of who fires it.
enum class WeaponId : std::uint8_t {};

/// Every player starts with the first weapon, which never runs out.
constexpr WeaponId starting_weapon{};

constexpr std::size_t index_of(WeaponId weapon) { return static_cast<std::size_t>(weapon); }
constexpr WeaponId weapon_at(std::size_t index) { return static_cast<WeaponId>(index); }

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
  Fixed splash;                  ///< Radius of the blast where it ends.
  Fixed knockback;               ///< Tiles a tick.
  Fixed muzzle = player_radius;  ///< How far from the shooter's centre a bullet starts.
  int slot = 1;                  ///< The inventory slot that it takes if that is empty.
  bool for_enemies = false;      ///< No player can carry it.
};

enum class PickupKind : std::uint8_t { weapon, health, ammo };

/// What a pickup gives.
struct Item {
  PickupKind kind = PickupKind::weapon;
  WeaponId weapon{};  ///< Zero unless the item is a weapon.

  friend bool operator==(Item, Item) = default;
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
  std::optional<WeaponId> gun;

  // Only the server knows the rest.
  int health = 1;
  Fixed speed;  ///< Tiles a tick.
  int bite = 0;
  int score = 1;
};

/// The catalogue of weapons and enemies, and the switches that go with it. Clients receive it with each map.
struct Rules {
  BoundedVector<Weapon, max_weapon_kinds> weapons;  ///< Enemies' guns are among them.
  BoundedVector<EnemyKind, max_enemy_kinds> enemies;
  /// Whether a campaign map that the party returns to has its enemies again. Only the server knows.
  bool enemies_return = false;
  /// Whether players can hit their own side. A match sets it from its settings.
  bool friendly_fire = false;

  /// Adds a weapon for players. The first few each get a slot of their own, in order.
  void add_weapon(Weapon entry);
  /// Adds a kind of enemy, and its gun as a weapon. The starting weapon must have been added before.
  void add_enemy(EnemyKind kind, std::optional<Weapon> gun = std::nullopt);

  /// Returns null if there is no such weapon.
  [[nodiscard]] const Weapon* find(WeaponId id) const { return index_of(id) < weapons.size() ? &weapon(id) : nullptr; }
  [[nodiscard]] const Weapon& weapon(WeaponId id) const { return weapons[index_of(id)]; }
  [[nodiscard]] WeaponId id_of(const Weapon& entry) const { return weapon_at(&entry - weapons.begin()); }
  /// The weapons that players can carry, with the starting weapon first.
  [[nodiscard]] auto player_weapons() const {
    return std::views::filter(weapons, [](const Weapon& entry) { return !entry.for_enemies; });
  }
  /// Returns null for an enemy that only bites.
  [[nodiscard]] const Weapon* gun_of(const EnemyKind& kind) const { return kind.gun ? &weapon(*kind.gun) : nullptr; }
  /// The kind of enemy that fires `gun`, if one does.
  [[nodiscard]] std::optional<int> enemy_with(WeaponId gun) const;
};

}  // namespace gridfire
