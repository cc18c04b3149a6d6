#pragma once

// This is the one list of the catalogue's fields. A replay stores them under their tags (common/replay/tagged.hpp), and
// the wire sends them in this order (rules_codec.cpp). Tags are never reused.

#include "common/protocol/enemy_fields.hpp"

namespace gridfire {

void stored_fields(auto& io, PerkId& m) { io.number(1, m, 0, max_perk_kinds - 1); }

void stored_fields(auto& io, Trigger& m) {
  io.number(1, m.when, 0, when_names.size() - 1);
  io.number(2, m.only_if, 0, condition_names.size() - 1);
  io.number(3, m.chance, 1, 100);
  io.number(4, m.beats, 1, max_effect_time / beat);
  io.number(5, m.effect.kind, 0, effect_names.size() - 1);
  io.number(6, m.effect.amount, -max_damage, max_damage);
  io.number(7, m.effect.share, 0, 1000);
  io.number(8, m.effect.radius, 0, max_effect_radius);
  io.number(9, m.effect.ahead, 0, max_effect_radius);
  io.number(10, m.effect.turn, 0, Angle::turn - 1);
  io.number(11, m.effect.speed, 0, Fixed::one / 2);
  io.number(12, m.effect.time, 0, max_effect_time);
  io.number(13, m.effect.count, 1, max_effect_count);
  io.number(14, m.effect.what, 0, 255);
  io.flag(15, m.effect.anyone);
}

void stored_fields(auto& io, Perk& m) {
  io.text(1, m.name);
  io.text(2, m.look);
  io.text(3, m.description);
  io.number(4, m.stacks, 1, max_perks_held);
  io.flag(5, m.needs_friend);
  io.list(6, m.triggers);
  for (int i = 0; i < std::ssize(stat_facts); ++i) {
    io.number(32 + i, m.stats.values[i], stat_facts[i].least, stat_facts[i].most);
  }
}

void stored_fields(auto& io, Ability& m) {
  io.text(1, m.name);
  io.text(2, m.look);
  io.text(3, m.description);
  io.number(4, m.cooldown, 1, max_ability_wait);
  io.list(5, m.triggers);
}

void stored_fields(auto& io, PropKind& m) {
  io.text(1, m.name);
  io.text(2, m.look);
  io.number(3, m.radius, 0, max_splash);
  io.number(4, m.lifetime, 1, max_prop_life);
  io.number(5, m.health, 0, max_damage);
  io.number(6, m.most, 1, 64);
  io.flag(7, m.lures);
  io.list(8, m.triggers);
}

void stored_fields(auto& io, ThingKind& m) {
  io.text(1, m.name);
  io.text(2, m.look);
  io.number(3, m.ground, 0, Ground::water);
  io.number(4, m.health, 0, max_damage);
  io.number(5, m.reach, 0, max_thing_reach);
  io.number(6, m.lifetime, 0, max_thing_time);
  io.number(7, m.returns, 0, max_thing_time);
  io.number(8, m.speed, least_thing_speed, most_thing_speed);
  io.number(9, m.grip, least_thing_grip, 100);
  io.number(10, m.carry, 0, max_carry_speed + Fixed{1});
  io.number(11, m.heading, 0, Angle::turn - 1);
  io.flag(12, m.hides);
  io.flag(13, m.swallows);
  io.flag(14, m.teleports);
  io.number(15, m.signals, 0, signals_names.size() - 1);
  io.number(16, m.after_breaking, 0, max_thing_kinds);
  io.number(17, m.after_time, 0, max_thing_kinds);
  io.number(18, m.after_touch, 0, max_thing_kinds);
  io.number(19, m.after_signal, 0, max_thing_kinds);
  io.list(20, m.triggers);
}

void stored_fields(auto& io, Weapon& m) {
  io.text(1, m.name);
  std::optional<std::size_t> numbered_look;
  io.number(2, numbered_look, 0, first_looks.size() - 1);
  if (numbered_look) m.look = first_looks[*numbered_look];
  io.text(19, m.look);
  io.number(3, m.shootspeed, 1, max_shootspeed);
  io.number(4, m.speed, 0, max_bullet_speed);
  io.number(5, m.lifetime, 0, max_bullet_life);
  io.number(6, m.radius, 0, max_body_radius);
  io.number(7, m.damage, 0, max_damage);
  io.number(8, m.spread, 0, Angle::turn - 1);
  io.number(9, m.pellets, 1, max_pellets);
  io.number(10, m.ammo, 0, max_ammo);
  io.number(11, m.most_in_flight, 0, 0xffff);
  io.number(12, m.pierce, 0, max_pierce);
  io.number(13, m.bounces, 0, max_bounces);
  io.number(14, m.splash, 0, max_splash);
  io.number(15, m.knockback, 0, Fixed::one);
  io.number(16, m.muzzle, 0, max_body_radius);
  io.number(17, m.slot, 0, weapon_slots - 1);
  io.flag(18, m.for_enemies);
  io.flag(20, m.for_effects);
  io.number(21, m.path, 0, path_names.size() - 1);
  io.number(22, m.charge, 0, max_shootspeed);
  io.number(23, m.spin_up, 0, max_shootspeed);
  io.number(24, m.burst, 1, max_burst);
  io.number(25, m.rest, 0, max_shootspeed);
  io.flag(26, m.mends);
  io.list(27, m.triggers);
  io.text(28, m.description);
}

void stored_fields(auto& io, Rung& m) { io.number(1, m.weapon, 0, max_weapon_kinds - 1); }

void stored_fields(auto& io, Rules& m) {
  io.list(1, m.weapons);
  io.list(2, m.enemies);
  io.flag(3, m.enemies_return);
  io.flag(4, m.friendly_fire);
  io.list(5, m.perks);
  io.list(6, m.abilities);
  io.list(7, m.props);
  io.number(8, m.slots, 1, weapon_slots);
  io.number(9, m.tier_bonus, 0, 200);
  io.number(10, m.recovery, 0, 100);
  io.flag(11, m.crawling);
  io.number(20, m.starting_perks, 0, max_perks_held);
  io.list(12, m.elites);
  io.list(13, m.waves);
  io.nested(14, m.escalation);
  io.list(19, m.things);
  io.list(30, m.ladder);
  io.number(31, m.monsters_each, 0, max_monsters_each);
  for (const Rung rung : m.ladder) io.require(m.find(rung.weapon) != nullptr);

  const auto check_triggers = [&](const auto&... lists) {
    const auto is_sound = [&](const auto& entry) { return m.has_all_named_by(entry.triggers); };
    io.require((std::ranges::all_of(lists, is_sound) && ...));
  };
  check_triggers(m.weapons, m.enemies, m.perks, m.abilities, m.props, m.elites, m.waves, m.things);
  for (const ThingKind& kind : m.things) {
    const ThingId last = std::max({kind.after_breaking, kind.after_time, kind.after_touch.value_or(ThingId::none),
                                   kind.after_signal.value_or(ThingId::none)});
    io.require(last == ThingId::none || m.find(last) != nullptr);
  }
  const auto is_kind = [&](int kind) { return kind < std::ssize(m.enemies); };
  for (const EnemyKind& kind : m.enemies) {
    for (const EnemyMove& move : kind.moves)
      io.require(is_kind(move.minion) && (!move.gun || m.find(*move.gun) != nullptr));
  }
  for (const WaveMix& mix : m.waves)
    io.require(std::ranges::all_of(mix.kinds, is_kind) && is_kind(mix.boss.value_or(0)));
}

}  // namespace gridfire
