#pragma once

#include <array>
#include <optional>
#include <ranges>

#include "common/rules/enemy_kind.hpp"
#include "common/rules/input.hpp"
#include "common/rules/stats.hpp"
#include "common/rules/thing_kind.hpp"
#include "common/rules/weapon.hpp"

namespace gridfire {

constexpr int max_player_weapons = 64;
constexpr int max_enemy_kinds = 64;
constexpr int max_weapon_kinds = 192;
constexpr int max_perk_kinds = 128;
constexpr int max_ability_kinds = 16;
constexpr int max_prop_kinds = 64;
constexpr int max_perks_held = 32;
constexpr int max_rungs = 64;
constexpr int max_monsters_each = 20;
constexpr Ticks max_ability_wait = 60s;
constexpr Ticks max_prop_life = 120s;

/// Positions in `Rules::perks` and `Rules::abilities`.
enum class PerkId : std::uint8_t {};
enum class AbilityId : std::uint8_t {};

enum class PickupKind : std::uint8_t { weapon, health, ammo, perk };
constexpr auto pickup_names = std::to_array<std::string_view>({"weapon", "health", "ammo"});

/// What a pickup gives.
struct Item {
  PickupKind kind = PickupKind::weapon;
  WeaponId weapon{};  ///< Zero unless the item is a weapon.
  std::uint8_t tier = 0;
  PerkId perk{};  ///< Zero unless the item is a perk.

  friend bool operator==(Item, Item) = default;
};

constexpr std::size_t index_of(PerkId perk) { return static_cast<std::size_t>(perk); }
constexpr std::size_t index_of(AbilityId ability) { return static_cast<std::size_t>(ability); }

struct Perk {
  BoundedString<24> name;
  Look look;
  Description description;
  int stacks = 1;             ///< A player may take it this many times.
  bool needs_friend = false;  ///< It is not offered to a player who is alone.
  Stats stats;
  Triggers triggers;

  /// Whether it has a price.
  [[nodiscard]] bool is_bargain() const;
};

struct Ability {
  BoundedString<24> name;
  Look look;
  Description description;
  Ticks cooldown{1};
  Triggers triggers;
};

/// A prop is a body that an effect leaves behind, such as a mine, a turret or a patch of fire. It blocks nobody's way.
struct PropKind {
  BoundedString<24> name;
  Look look;
  Fixed radius;
  Ticks lifetime{1};
  int health = 0;      ///< Without health, bullets pass over it.
  int most = 1;        ///< One more than this of one owner's replaces the oldest.
  bool lures = false;  ///< Enemies go for it in place of a player.
  Triggers triggers;
};

/// One step of a gun game.
struct Rung {
  WeaponId weapon{};
};

/// The catalogue of all that is in a game, and the switches that go with it. Clients receive it with each map.
struct Rules {
  BoundedVector<Weapon, max_weapon_kinds> weapons;  ///< Enemies' guns are among them.
  BoundedVector<EnemyKind, max_enemy_kinds> enemies;
  /// Whether a campaign map that the party returns to has its enemies again.
  bool enemies_return = false;
  /// Whether players can hit their own side. A match sets it from its settings.
  bool friendly_fire = false;
  BoundedVector<Perk, max_perk_kinds> perks;
  BoundedVector<Ability, max_ability_kinds> abilities;
  BoundedVector<PropKind, max_prop_kinds> props;
  int slots = weapon_slots;  ///< A player carries this many weapons, the starting one included.
  int tier_bonus = 0;        ///< Each tier adds this per cent to a weapon's damage.
  int recovery = 100;        ///< In a party, health comes back by itself up to this per cent.
  bool crawling = false;     ///< A player who is down can crawl, and fire the starting weapon.
  int starting_perks = 0;    ///< Everyone chooses this many on entering, in any mode.
  BoundedVector<Elite, max_elites> elites;
  BoundedVector<WaveMix, max_wave_mixes> waves;
  Escalation escalation;
  BoundedVector<Rung, max_rungs> ladder;  ///< Without any, a gun game goes through the weapons from last to first.
  int monsters_each = 0;                  ///< This many enemies are kept alive for each player, in any mode.
  BoundedVector<ThingKind, max_thing_kinds> things;

  /// Adds a weapon for players. The first few each get a slot of their own, in order.
  void add_weapon(Weapon entry);
  /// Adds a gun for an enemy of `kind`. The starting weapon must have been added before.
  WeaponId add_gun(Weapon gun, const EnemyKind& kind);
  /// Adds an enemy as the first formats of replays have it, with one of `first_enemy_looks` and one attack.
  void add_first_enemy(EnemyKind kind, std::size_t look, Ticks wind_up,
                       const std::optional<Weapon>& gun = std::nullopt);

  /// Returns null if there is no such weapon.
  [[nodiscard]] const Weapon* find(WeaponId id) const { return index_of(id) < weapons.size() ? &weapon(id) : nullptr; }
  [[nodiscard]] const Weapon& weapon(WeaponId id) const { return weapons[index_of(id)]; }
  [[nodiscard]] WeaponId id_of(const Weapon& entry) const { return weapon_at(&entry - weapons.begin()); }
  [[nodiscard]] const Perk& perk(PerkId id) const { return perks[index_of(id)]; }
  [[nodiscard]] const Ability& ability(AbilityId id) const { return abilities[index_of(id)]; }
  /// `id` is not `ThingId::none`.
  [[nodiscard]] const ThingKind& thing(ThingId id) const { return things[index_of(id)]; }
  /// Returns null for `ThingId::none`.
  [[nodiscard]] const ThingKind* find(ThingId id) const { return index_of(id) < things.size() ? &thing(id) : nullptr; }
  /// Returns `ThingId::none` if there is no such thing.
  [[nodiscard]] ThingId thing_named(std::string_view name) const;
  /// The weapons that players can carry, with the starting weapon first.
  [[nodiscard]] auto player_weapons() const { return std::views::filter(weapons, &Weapon::for_players); }
  /// The kind of enemy that fires `gun`, if one does.
  [[nodiscard]] std::optional<int> enemy_with(WeaponId gun) const;
  /// Whether all that the triggers name is in the catalogue.
  [[nodiscard]] bool has_all_named_by(const Triggers& triggers) const;
};

}  // namespace gridfire
