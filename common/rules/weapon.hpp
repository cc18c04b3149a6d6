#pragma once

#include "common/rules/trigger.hpp"

namespace gridfire {

constexpr Fixed player_radius = tiles(11, 32);
constexpr int max_tier = 2;
constexpr int max_burst = 8;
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

/// Names the pictures and sounds of a thing. A client that does not know the name uses a plain one.
using Look = BoundedString<24>;
using Description = BoundedString<72>;

/// These are all the looks that weapons had in the first formats of rules and replays, in their order there.
constexpr auto first_looks =
    std::to_array<std::string_view>({"pistol", "machine_gun", "shotgun", "rifle", "ricochet", "rocket", "orb"});

/// How a bullet flies. Replays hold these positions, so a new one goes last.
enum class Path : std::uint8_t {
  straight,
  rolling,    ///< It slows to a stop.
  returning,  ///< It turns back half way, or at a wall.
  lobbed,     ///< It passes over walls and bodies.
};
constexpr auto path_names = std::to_array<std::string_view>({"straight", "rolling", "returning", "lobbed"});

struct Weapon {
  BoundedString<24> name;
  Look look = "pistol";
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
  bool for_enemies = false;      ///< It is an enemy's gun.
  bool for_effects = false;      ///< Nobody carries it, and effects fire it.
  Path path = Path::straight;
  Ticks charge{};      ///< The trigger must be held this long before each shot.
  Ticks spin_up{};     ///< It takes this long to go from a quarter of its rate of fire to all of it.
  int burst = 1;       ///< One pull of the trigger fires this many shots.
  Ticks rest{};        ///< A burst is followed by this much more of a wait.
  bool mends = false;  ///< It hits friends too, and heals them.
  Triggers triggers;
  Description description;

  [[nodiscard]] bool for_players() const { return !for_enemies && !for_effects; }
};

}  // namespace gridfire
