#include "common/pilot/weapon_sense.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// Whatever a bullet leaves or fires as it ends is taken to reach this much further, and a prop to deal this damage.
constexpr Fixed aftermath_reach = tiles(3);
constexpr int prop_damage = 50;

bool has_effect(const Triggers& triggers, EffectKind kind) {
  return std::ranges::any_of(triggers, [&](const Trigger& trigger) { return trigger.effect.kind == kind; });
}

/// How far its bullets get.
Fixed reach_of(const Perception& seen, const Weapon& weapon) {
  const int ticks = raised(weapon.lifetime.count(), seen.avatar.build.stats[Stat::range]);
  const bool slows = weapon.path == Path::rolling || weapon.path == Path::returning;
  return weapon.muzzle + weapon.speed * ticks / (slows ? 2 : 1);
}

/// How far from its end a bullet can hurt.
Fixed area_of(const Weapon& weapon) {
  const bool has_aftermath =
      has_effect(weapon.triggers, EffectKind::leave) || has_effect(weapon.triggers, EffectKind::shoot);
  return std::max(weapon.splash, has_aftermath ? aftermath_reach : Fixed{});
}

/// How wide a weapon's shots scatter, for each tile that they fly.
Fixed scatter_of(const Weapon& weapon) {
  constexpr Fixed radians_in_turn = tiles(44, 7);
  return radians_in_turn * tiles(weapon.spread.raw, Angle::turn);
}

/// Guesses the damage of one bullet and of all that it sets off.
std::int64_t punch_of(const Rules& rules, const Weapon& weapon) {
  std::int64_t damage = weapon.damage;
  for (const auto& [when, only_if, chance, beats, effect] : weapon.triggers) {
    std::int64_t more = effect.kind <= EffectKind::burn ? effect.amount + weapon.damage * effect.share / 100 : 0;
    if (effect.kind == EffectKind::leave) more = prop_damage;
    if (effect.kind == EffectKind::shoot) more = std::int64_t{rules.weapon(weapon_at(effect.what)).damage} * 2;
    damage += more * std::min(effect.count, 2) * chance / 100;
  }
  return std::max<std::int64_t>(damage, 1);
}

int tier_worth(const Rules& rules, int tier) { return 100 + tier * rules.tier_bonus; }

}  // namespace

bool suits_range(const Perception& seen, const Weapon& weapon, Fixed range) {
  const Fixed reach = reach_of(seen, weapon);
  const Fixed margin = area_of(weapon) + weapon.radius + player_radius;
  return range <= reach + margin && (weapon.path != Path::lobbed || range >= reach - margin);
}

Fixed favourite_range(const Perception& seen, const Weapon& weapon) {
  const Fixed reach = reach_of(seen, weapon);
  if (weapon.path == Path::lobbed) return reach;
  if (reach < tiles(7)) return reach * 2 / 3 + area_of(weapon);
  const Fixed tight = tiles(1) / std::max(scatter_of(weapon), tiles(1, 16));
  return std::clamp(std::min(reach / 3, tight), tiles(3) + weapon.splash, tiles(10) + weapon.splash);
}

std::int64_t worth_at(const Perception& seen, WeaponSlot slot, Fixed range) {
  const Weapon& weapon = seen.rules.weapon(slot.weapon);
  if (!suits_range(seen, weapon, range)) return 0;
  const Fixed mark = (player_radius + weapon.radius) * 2 + area_of(weapon);
  const std::int64_t flight_ticks = range.raw / std::max(weapon.speed.raw, 1);
  const std::int64_t doubt = mark.raw + (scatter_of(weapon) * range).raw + flight_ticks * run_speed.raw / 3;
  const Ticks period = std::max(weapon.shootspeed + weapon.charge + weapon.rest / weapon.burst, Ticks{1});
  return punch_of(seen.rules, weapon) * weapon.pellets * mark.raw * 10 * tier_worth(seen.rules, slot.tier) / doubt /
         period.count();
}

bool passes_shields(const Weapon& weapon) {
  return weapon.splash > Fixed{} || has_effect(weapon.triggers, EffectKind::leave) ||
         has_effect(weapon.triggers, EffectKind::blast);
}

std::optional<std::uint8_t> slot_to_trade(const Perception& seen, std::uint64_t taste, Item item) {
  const auto value = [&](WeaponId weapon, int tier, int per_cent_loaded) {
    return liking(taste, weapon) * tier_worth(seen.rules, tier) * (30 + per_cent_loaded);
  };
  std::optional<std::uint8_t> worst;
  int least = value(item.weapon, item.tier, 100) * 3 / 4;
  for (int number = 1; number < seen.rules.slots; ++number) {
    const auto [weapon, ammo, tier] = seen.avatar.gunner.slots[number];
    const int own = value(weapon, tier, ammo * 100 / most_ammo(seen.rules.weapon(weapon), seen.avatar.build.stats));
    if (own >= least) continue;
    least = own;
    worst = static_cast<std::uint8_t>(number);
  }
  return worst;
}

AbilityUse use_of(const Rules& rules, const Ability& ability) {
  for (const Trigger& trigger : ability.triggers) {
    const Effect& effect = trigger.effect;
    if (effect.kind == EffectKind::dash) return AbilityUse::escape;
    const bool leaves_healing =
        effect.kind == EffectKind::leave && has_effect(rules.props[effect.what].triggers, EffectKind::heal);
    if (effect.kind == EffectKind::heal || leaves_healing) return AbilityUse::heal;
  }
  return AbilityUse::attack;
}

}  // namespace gridfire
