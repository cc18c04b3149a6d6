#pragma once

// A thing is what a cell holds beside its ground: a crate, a door, a patch of ice. It is data: what it blocks, how it
// carries a runner, what it becomes at each moment, and triggers.

#include <algorithm>
#include <optional>
#include <span>

#include "common/map/map.hpp"
#include "common/rules/weapon.hpp"

namespace gridfire {

constexpr Ticks max_thing_time = 10min;
constexpr Fixed max_thing_reach = tiles(2);
/// It is less than a player runs, so no conveyor is a one-way street.
constexpr Fixed max_carry_speed = tiles(6, ticks_per_second);
constexpr int least_thing_speed = -80;
constexpr int most_thing_speed = 80;
constexpr int least_thing_grip = 8;
/// The cells of one patch that an effect builds.
constexpr int max_patch_cells = 24;

/// Whether a thing, when it is touched or broken, sends a signal to the others of its link.
enum class Signals : std::uint8_t {
  never,
  alone,
  together,  ///< It does when no other such thing of the link is left.
};
constexpr auto signals_names = std::to_array<std::string_view>({"never", "alone", "together"});

struct ThingKind {
  BoundedString<max_thing_name_bytes> name;
  Look look;
  Ground ground = Ground::grass;  ///< Its cell stops what this ground does.
  int health = 0;                 ///< Without health, nothing hurts it.
  /// A player this near its centre touches it. Without a reach, a player must stand on it.
  Fixed reach;
  Ticks lifetime{};  ///< Zero is for ever.
  Ticks returns{};   ///< Where a map has it, it comes back this long after it changed. Zero is never.

  int speed = 0;   ///< This per cent is added to the speed of those on it.
  int grip = 100;  ///< Per cent of a runner's acceleration.
  Fixed carry;     ///< It moves those on it along `heading`, by this much in a tick.
  Angle heading;
  bool hides = false;
  bool swallows = false;  ///< An enemy that is knocked into it dies.
  bool teleports = false;
  Signals signals = Signals::never;

  // What it becomes. Without the last two, it takes no notice of a touch or of a signal.
  ThingId after_breaking = ThingId::none;
  ThingId after_time = ThingId::none;
  std::optional<ThingId> after_touch;
  std::optional<ThingId> after_signal;
  Triggers triggers;

  /// Whether it drops something for whoever touches it, as a chest does.
  [[nodiscard]] bool gives_loot() const {
    return std::ranges::any_of(triggers, [](const Trigger& trigger) {
      return trigger.when == When::touch && trigger.effect.kind == EffectKind::drop;
    });
  }
  /// Whether it does harm to a body that stands on it.
  [[nodiscard]] bool is_harmful() const {
    return std::ranges::any_of(triggers, [](const Trigger& trigger) {
      return trigger.when == When::stand && trigger.effect.kind <= EffectKind::burn;
    });
  }
  /// Whether its link matters.
  [[nodiscard]] bool is_linked() const { return teleports || signals != Signals::never || after_signal; }
};

/// Returns `ThingId::none` if no kind has the name.
inline ThingId find_thing(std::span<const ThingKind> kinds, std::string_view name) {
  const auto found = std::ranges::find_if(kinds, [&](const ThingKind& kind) { return kind.name.str() == name; });
  return found == kinds.end() ? ThingId::none : thing_at(found - kinds.begin());
}

}  // namespace gridfire
