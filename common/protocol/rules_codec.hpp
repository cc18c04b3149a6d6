#pragma once

// The catalogue, as a `MapOffer` carries it. What only the server needs is left out.

#include "common/protocol/fields.hpp"

namespace gridfire {

template <class Archive>
void serialize(Archive& archive, Weapon& m) {
  archive(m.name, up_to<WeaponLook::orb>(m.look), as<Ranged<1, max_shootspeed.count()>>(m.shootspeed),
          up_to<max_bullet_speed.raw>(m.speed), as<Ranged<1, max_bullet_life.count()>>(m.lifetime),
          up_to<max_body_radius.raw>(m.radius), up_to<max_damage>(m.damage), up_to<Angle::turn - 1>(m.spread),
          as<Ranged<1, max_pellets>>(m.pellets), up_to<max_ammo>(m.ammo), up_to<0xffff>(m.most_in_flight),
          up_to<max_pierce>(m.pierce), up_to<max_bounces>(m.bounces), up_to<max_splash.raw>(m.splash),
          up_to<Fixed::one>(m.knockback));
}

template <class Archive>
void serialize(Archive& archive, Rules& m) {
  BoundedVector<Weapon, weapon_slots> weapons;
  for (const Weapon& weapon : m.player_weapons()) weapons.push_back(weapon);
  archive(weapons);
  Rules read;
  for (const Weapon& weapon : weapons) read.add_weapon(weapon);
  std::size_t kinds = m.enemies.size();
  archive(up_to<16>(kinds));
  for (std::size_t i = 0; i < kinds; ++i) {
    EnemyKind kind = i < m.enemies.size() ? m.enemies[i] : EnemyKind{};
    std::optional<Weapon> gun = kind.gun ? std::optional(m.weapon(*kind.gun)) : std::nullopt;
    archive(kind.name, up_to<last_behaviour>(kind.behaviour), up_to<max_body_radius.raw>(kind.radius),
            up_to<1023>(kind.wind_up), gun);
    read.add_enemy(kind, gun);
  }
  if constexpr (is_reading<Archive>) {
    m = read;
    if (weapons.empty()) archive.fail();
  }
}

}  // namespace gridfire
