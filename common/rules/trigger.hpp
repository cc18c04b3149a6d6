#pragma once

// A trigger says "at this moment, that effect". Weapons, perks, abilities, props, things and enemies all hold a list of
// them, and have no code of their own. Replays hold the positions in these enums, so a new value goes last.

#include <array>
#include <string_view>

#include "common/core/angle.hpp"
#include "common/core/bounded.hpp"
#include "common/core/time.hpp"

namespace gridfire {

enum class When : std::uint8_t {
  fire,
  hit,
  kill,
  wall,
  end,
  hop,
  landing,
  hurt,
  revive,
  broken,
  use,
  pulse,
  touch,
  stand,
  begin,
  phase
};
constexpr auto when_names =
    std::to_array<std::string_view>({"fire", "hit", "kill", "wall", "end", "hop", "landing", "hurt", "revive", "broken",
                                     "use", "pulse", "touch", "stand", "begin", "phase"});

enum class Condition : std::uint8_t {
  always,
  missed,       ///< The bullet has struck nobody.
  burning,      ///< The target burns.
  chilled,      ///< The target is chilled.
  near_friend,  ///< A friend of the owner stands close by.
};
constexpr auto condition_names =
    std::to_array<std::string_view>({"always", "missed", "burning", "chilled", "near_friend"});

enum class EffectKind : std::uint8_t {
  // These harm foes.
  blast,
  arc,
  burn,
  chill,
  stun,
  pull,
  // These help friends.
  heal,
  shield,
  refund,
  recharge,
  dash,
  // These put something into the world.
  reflect,
  shoot,
  leave,
  spawn,
  build,
  drop,
};
constexpr auto effect_names =
    std::to_array<std::string_view>({"blast", "arc", "burn", "chill", "stun", "pull", "heal", "shield", "refund",
                                     "recharge", "dash", "reflect", "shoot", "leave", "spawn", "build", "drop"});
constexpr auto last_effect = static_cast<EffectKind>(effect_names.size() - 1);

/// An effect that another effect set off may itself set off more, up to this many in a row.
constexpr int max_chain = 4;
constexpr int max_triggers = 8;
constexpr int max_effect_count = 8;
constexpr Fixed max_effect_radius = tiles(12);
constexpr Ticks max_effect_time = 20s;
/// Pulses, burns and the like are looked at once in this long, which spreads their cost.
constexpr Ticks beat{6};

/// What the numbers mean for each kind is in docs/reference/effects.md.
struct Effect {
  EffectKind kind = EffectKind::blast;
  int amount = 0;
  int share = 0;  ///< This per cent of the damage that set it off is added to `amount`.
  /// Without a radius, a harm goes to the target and a help to the owner.
  Fixed radius;
  Fixed ahead;  ///< The effect happens this far along the heading.
  Angle turn;   ///< It is added to the heading.
  Fixed speed;  ///< Tiles a tick.
  Ticks time{};
  int count = 1;
  /// An index into the weapons, the props, the enemies or the things of the rules, or a `PickupKind`.
  std::uint8_t what = 0;
  bool anyone = false;  ///< A harm spares no side.
};

struct Trigger {
  When when = When::hit;
  Condition only_if = Condition::always;
  int chance = 100;  ///< Per cent.
  int beats = 1;     ///< Between two pulses.
  Effect effect;

  /// Whether a client that knows of the moment can work out the effect without the server.
  [[nodiscard]] constexpr bool is_foreseeable() const {
    const bool aims_itself = effect.kind == EffectKind::shoot && effect.radius > Fixed{};
    return chance == 100 && only_if <= Condition::missed && !aims_itself;
  }
};

using Triggers = BoundedVector<Trigger, max_triggers>;

}  // namespace gridfire
