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
          up_to<Fixed::one>(m.knockback), up_to<max_body_radius.raw>(m.muzzle), up_to<weapon_slots - 1>(m.slot),
          bit(m.for_enemies));
}

template <class Archive>
void serialize(Archive& archive, EnemyKind& m) {
  archive(m.name, up_to<last_behaviour>(m.behaviour), up_to<max_body_radius.raw>(m.radius), up_to<1023>(m.wind_up));
  maybe<WireWeapon>(archive, m.gun);
}

template <class Archive>
void serialize(Archive& archive, Rules& m) {
  archive(m.weapons, m.enemies, bit(m.friendly_fire));
  if constexpr (is_reading<Archive>) {
    const auto lacks_gun = [&](const EnemyKind& kind) { return kind.gun && m.find(*kind.gun) == nullptr; };
    if (m.weapons.empty() || std::ranges::any_of(m.enemies, lacks_gun)) archive.fail();
  }
}

}  // namespace gridfire
