#pragma once

// The fields of enemies, elites and waves, in the manner of rules_fields.hpp.

#include "common/rules/rules.hpp"

namespace gridfire {

void stored_fields(auto& io, EnemyMove& m) {
  io.number(1, m.kind, 0, move_kind_names.size() - 1);
  io.number(2, m.wind_up, 0, max_wind_up);
  io.number(3, m.lock, 0, max_wind_up);
  io.number(4, m.reach, 0, max_enemy_reach);
  io.number(5, m.area, 0, max_effect_radius);
  io.number(6, m.gun, 0, max_weapon_kinds - 1);
  io.number(7, m.ring, 1, max_pellets);
  io.number(8, m.rest, 0, max_enemy_time);
  io.number(9, m.pace, 0, 100);
  io.number(10, m.stray, 0, Angle::turn - 1);
  io.number(11, m.volleys, 1, max_volleys);
  io.number(12, m.sweep, 0, Angle::turn - 1);
  io.number(13, m.amount, 0, max_damage);
  io.number(14, m.speed, 0, max_rush_speed);
  io.number(15, m.minion, 0, max_enemy_kinds - 1);
  io.number(16, m.most, 0, max_summoned);
  io.number(17, m.first_phase, 0, max_boss_phases - 1);
  io.number(18, m.last_phase, 0, max_boss_phases - 1);
  io.require(m.kind != MoveKind::shoot || m.gun);
  io.require((m.kind != MoveKind::charge && m.kind != MoveKind::grab) || m.speed > Fixed{});
}

void stored_fields(auto& io, BossPhase& m) {
  io.number(1, m.below, 0, 99);
  io.number(2, m.speed, 0, max_per_cent);
  io.number(3, m.rest, 0, max_per_cent);
}

void stored_fields(auto& io, EnemyKind& m) {
  io.text(1, m.name);
  io.text(11, m.look);
  io.text(12, m.description);
  io.text(13, m.alias);
  io.number(3, m.radius, 0, max_body_radius);
  io.number(6, m.health, 1, max_enemy_health);
  io.number(7, m.speed, 0, max_enemy_speed);
  io.number(9, m.score, 0, 1000);
  io.list(10, m.triggers);
  io.flag(14, m.boss);
  io.number(15, m.shield, 0, Angle::turn - 1);
  io.list(16, m.moves);
  io.list(17, m.phases);
  io.number(18, m.gait, 0, gait_names.size() - 1);
  io.number(19, m.nearest, 0, max_enemy_reach);
  io.number(20, m.furthest, 0, max_enemy_reach);
  io.number(21, m.turn, 0, Angle::turn / 16);
  io.number(22, m.dodge, 0, max_enemy_time);
  io.flag(23, m.pack);
  io.flag(24, m.rooted);
  io.flag(25, m.common);
  io.number(26, m.group, 1, max_summoned);
  io.number(27, m.lifespan, 0, max_enemy_time);
  io.number(28, m.entrance, 0, max_enemy_time);
  io.number(29, m.least_fight, 0, max_enemy_time);
  io.number(30, m.most_fight, 0, max_enemy_time);

  // Replays of 0.1.0 have a behaviour and one attack in place of a look and moves.
  std::optional<std::size_t> behaviour;
  std::optional<Ticks> wind_up;
  std::optional<WeaponId> gun;
  io.number(2, behaviour, 0, first_enemy_looks.size() - 1);
  io.number(4, wind_up, 0, 1023);
  io.number(5, gun, 0, max_weapon_kinds - 1);
  if (behaviour) dress_as_first(m, *behaviour, wind_up.value_or(Ticks{0}), gun);
}

void stored_fields(auto& io, Elite& m) {
  io.text(1, m.name);
  io.text(2, m.look);
  io.text(3, m.description);
  io.number(4, m.health, 1, max_per_cent);
  io.number(5, m.speed, 0, max_per_cent);
  io.number(6, m.rest, 0, max_per_cent);
  io.number(7, m.knockback, 0, 100);
  io.number(8, m.regeneration, 0, 100);
  io.list(9, m.triggers);
}

void stored_fields(auto& io, WaveMix& m) {
  io.text(1, m.name);
  int count = static_cast<int>(m.kinds.size());
  io.number(2, count, 1, max_mix_length);
  m.kinds.resize(count);
  for (int i = 0; i < count; ++i) io.number(32 + i, m.kinds[i], 0, max_enemy_kinds - 1);
  io.number(3, m.boss, 0, max_enemy_kinds - 1);
  io.number(4, m.first_wave, 1, max_wave_number);
  io.number(5, m.last_wave, 1, max_wave_number);
  io.number(6, m.size, 1, max_per_cent);
  io.list(7, m.triggers);
}

void stored_fields(auto& io, Escalation& m) {
  int tag = 0;
  for (const EscalationKey& key : escalation_keys) io.number(++tag, m.*key.field, key.least, max_per_cent);
}

}  // namespace gridfire
