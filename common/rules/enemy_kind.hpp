#pragma once

// An enemy is data: a look, a gait, the moves that it makes in turn, and triggers.

#include <array>
#include <cstdlib>
#include <optional>

#include "common/core/angle.hpp"
#include "common/core/bounded.hpp"
#include "common/core/time.hpp"
#include "common/rules/weapon.hpp"

namespace gridfire {

constexpr int max_enemy_moves = 8;
constexpr int max_elites = 7;
constexpr int max_boss_phases = 3;
constexpr int max_wave_mixes = 48;
constexpr int max_mix_length = 12;
constexpr int max_enemy_health = 1'000'000;
constexpr int max_volleys = 64;
constexpr int max_summoned = 32;
constexpr int max_per_cent = 1000;
constexpr int max_wave_number = 1'000'000;
constexpr Ticks max_wind_up = 5s;
constexpr Ticks max_enemy_time = 10min;
constexpr Fixed max_enemy_speed = tiles(1, 4);
constexpr Fixed max_rush_speed = tiles(2, 5);
/// A move with this reach begins wherever its target can see it.
constexpr Fixed max_enemy_reach = tiles(32);
/// A bite reaches across this gap between two bodies.
constexpr Fixed bite_gap = tiles(5, 8);

/// How an enemy walks between its moves.
enum class Gait : std::uint8_t {
  wander,  ///< It turns at random.
  chase,   ///< It runs at its target, and stops at `nearest`.
  keep,    ///< It keeps between `nearest` and `furthest` from its target.
  circle,  ///< It circles its target, between the same two.
  weave,   ///< It zigzags at its target.
  escort,  ///< It stays behind an enemy of another kind, and otherwise keeps its distance.
};
constexpr auto gait_names = std::to_array<std::string_view>({"wander", "chase", "keep", "circle", "weave", "escort"});

/// What a move does when its wind-up ends. The warning that players see follows from it.
enum class MoveKind : std::uint8_t {
  shoot,    ///< It fires `gun` the way it faces, or all round if `ring` is more than one.
  bite,     ///< It hurts a target that is still in reach.
  charge,   ///< It rushes `reach` the way it faces, and a wall stuns it.
  explode,  ///< It dies, which sets off its triggers. `area` shows how far they reach.
  mend,     ///< It heals the other enemies within `area`.
  summon,   ///< It brings in other enemies.
  grab,     ///< It lunges `reach` the way it faces, and holds the player that it catches.
  erupt,    ///< It tunnels to its target before the wind-up, and comes up with a blow to all within `area`.
};
constexpr auto move_kind_names =
    std::to_array<std::string_view>({"shoot", "bite", "charge", "explode", "mend", "summon", "grab", "erupt"});

/// One attack: a warning, an act and a rest.
struct EnemyMove {
  MoveKind kind = MoveKind::shoot;
  Ticks wind_up{30};
  Ticks lock{};                   ///< Its aim is fixed for this long before the wind-up ends.
  Fixed reach = max_enemy_reach;  ///< It begins only this near to its target.
  Fixed area;
  std::optional<WeaponId> gun;
  int ring = 1;  ///< The shots of a volley, evenly spaced round a full turn.
  Ticks rest{60};
  int pace = 0;     ///< Per cent of its speed at which it walks on during the wind-up.
  Angle stray;      ///< If this is not zero, it aims once, up to this far to either side of the target.
  int volleys = 1;  ///< They are the gun's `shootspeed` apart.
  Angle sweep;      ///< The aim turns by this after each volley. Without it, the aim follows the target.
  /// Damage, per cent of health mended, or enemies summoned. A shooter deals it in place of a shot at biting range.
  int amount = 0;
  Fixed speed;     ///< Of a charge, a lunge or a tunnel, in tiles a tick.
  int minion = 0;  ///< The kind that it summons.
  int most = 0;    ///< It summons no more while this many of its minions live.
  int first_phase = 0;
  int last_phase = max_boss_phases - 1;
};

/// A boss's second or third phase. Each number is a percentage.
struct BossPhase {
  int below = 0;  ///< It begins below this share of its health.
  int speed = 100;
  int rest = 100;
};

struct EnemyKind {
  BoundedString<24> name;
  Look look;
  Description description;
  BoundedString<24> alias;  ///< Maps may also call it this.
  Fixed radius;
  bool boss = false;
  Angle shield;  ///< The width of the arc in front of it that stops bullets.
  BoundedVector<EnemyMove, max_enemy_moves> moves;
  BoundedVector<BossPhase, max_boss_phases - 1> phases;
  int health = 1;
  Fixed speed;  ///< Tiles a tick.
  int score = 1;
  Gait gait = Gait::chase;
  Fixed nearest;
  Fixed furthest;
  Angle turn;           ///< The most that it turns in a tick. Zero is no limit.
  Ticks dodge{};        ///< It sidesteps a bullet once in this long. Zero is never.
  bool pack = false;    ///< When it sees a player, it alerts its kind nearby.
  bool rooted = false;  ///< Nothing pushes it, and a wave points it out.
  bool common = true;   ///< It may stand where a map or a setting asks for any enemy.
  int group = 2;        ///< A wave brings this many at a time.
  Ticks lifespan{};     ///< If this is not zero it vanishes after so long, and no mode waits for its death.
  Ticks entrance{};     ///< A boss poses this long when it appears, and half as long between phases.
  Ticks least_fight{};  ///< A boss hardens if it would die sooner than this. Zero is never.
  Ticks most_fight{};   ///< A boss tires if it would live longer than this. Zero is never.
  Triggers triggers;

  /// The gun of its first move, if that has one.
  [[nodiscard]] std::optional<WeaponId> gun() const { return moves.empty() ? std::nullopt : moves[0].gun; }
  /// Whether it has a shield, and that covers the direction `off` from the way that it faces.
  [[nodiscard]] bool shield_covers(Angle off) const {
    return shield != Angle{} && std::abs(off.signed_raw()) <= shield.raw / 2;
  }
  [[nodiscard]] bool is_called(std::string_view word) const {
    return !word.empty() && (name.str() == word || alias.str() == word);
  }
};

/// These are all the looks that enemies had in the first formats of rules and replays, in their order there.
constexpr auto first_enemy_looks =
    std::to_array<std::string_view>({"wanderer", "chaser", "gunner", "dodger", "warden"});

/// Makes `kind` show as an enemy of the first formats of replays does.
inline void dress_as_first(EnemyKind& kind, std::size_t look, Ticks wind_up, std::optional<WeaponId> gun) {
  kind.look = first_enemy_looks[look];
  kind.boss = look + 1 == first_enemy_looks.size();
  kind.moves = {{.kind = gun ? MoveKind::shoot : MoveKind::bite, .wind_up = wind_up, .gun = gun}};
}

/// A trait that marks an enemy out. Each number is a percentage.
struct Elite {
  BoundedString<24> name;
  Look look;
  Description description;
  int health = 100;
  int speed = 100;
  int rest = 100;
  int knockback = 100;
  int regeneration = 0;  ///< The health that it regains in a second when it is left alone.
  Triggers triggers;
};

/// An enemy's `BodyState::form` holds the move that it is making, and its rank: a boss's phase, or else zero or one
/// more than its position in `Rules::elites`.
constexpr std::uint8_t form_of(int move, int rank) { return static_cast<std::uint8_t>(rank * max_enemy_moves + move); }
constexpr int move_in(std::uint8_t form) { return form % max_enemy_moves; }
constexpr int rank_in(std::uint8_t form) { return form / max_enemy_moves; }

/// Returns the move that an enemy of `kind` is making, or null if the kind has no such move.
inline const EnemyMove* move_of(const EnemyKind& kind, std::uint8_t form) {
  return move_in(form) < std::ssize(kind.moves) ? &kind.moves[move_in(form)] : nullptr;
}

/// A card in a horde's deck.
struct WaveMix {
  BoundedString<24> name;
  BoundedVector<int, max_mix_length> kinds;  ///< Groups of these come in turn.
  std::optional<int> boss;
  int first_wave = 1;
  int last_wave = max_wave_number;
  int size = 100;  ///< Per cent of the usual number.
  Triggers triggers;
};

/// How enemies grow in co-op. A stage is a horde's wave, and a campaign's map is `map_stage` per cent of one.
struct Escalation {
  int size = 7;         ///< Enemies in the first wave, for one player.
  int size_growth = 3;  ///< Each later wave has this many more.
  int crowd = 11;       ///< The most that face one player at once in the first wave. Each wave adds one.
  int map_stage = 0;
  int stages_a_tier = 0;  ///< Weapons rise by a tier after this many. Zero is never.
  // Each later stage adds these percentages.
  int health_growth = 0;
  int damage_growth = 0;
  int elite_growth = 0;
  // Each player after the first adds these percentages.
  int party_size = 50;
  int party_guards = 0;
  int party_health = 0;
  int party_damage = 0;
  int party_boss_health = 50;
  // These are the chances, in per cent, of what an enemy drops.
  int weapon_drops = 5;
  int ammo_drops = 8;
  int health_drops = 7;
};

struct EscalationKey {
  std::string_view name;
  int Escalation::* field;
  int least = 0;
};

/// Replays hold these positions, so a new key goes last.
constexpr auto escalation_keys = std::to_array<EscalationKey>({
    {"size", &Escalation::size, 1},
    {"size_growth", &Escalation::size_growth},
    {"crowd", &Escalation::crowd, 1},
    {"map_stage", &Escalation::map_stage},
    {"stages_a_tier", &Escalation::stages_a_tier},
    {"health_growth", &Escalation::health_growth},
    {"damage_growth", &Escalation::damage_growth},
    {"elite_growth", &Escalation::elite_growth},
    {"party_size", &Escalation::party_size},
    {"party_guards", &Escalation::party_guards},
    {"party_health", &Escalation::party_health},
    {"party_damage", &Escalation::party_damage},
    {"party_boss_health", &Escalation::party_boss_health},
    {"weapon_drops", &Escalation::weapon_drops},
    {"ammo_drops", &Escalation::ammo_drops},
    {"health_drops", &Escalation::health_drops},
});

}  // namespace gridfire
