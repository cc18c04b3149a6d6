#include "common/pilot/aim_control.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/map/ray.hpp"

namespace gridfire {
namespace {

constexpr Angle fire_within = degrees(12);

Fixed reach_of(const Weapon& weapon) { return weapon.speed * static_cast<int>(weapon.lifetime.count()); }

/// How wide a weapon's shots scatter, for each tile that they fly.
Fixed scatter_of(const Weapon& weapon) {
  constexpr Fixed radians_in_turn = tiles(44, 7);
  return radians_in_turn * tiles(weapon.spread.raw, Angle::turn);
}

bool suits_range(const Weapon& weapon, Fixed range) {
  return range <= reach_of(weapon) && (weapon.splash == Fixed{} || range > weapon.splash);
}

/// The result is in proportion to the damage that `weapon` would do in a second to a dodging player at `range`.
std::int64_t worth_at(const Weapon& weapon, Fixed range) {
  if (!suits_range(weapon, range)) return 0;
  const Fixed mark = (player_radius + weapon.radius) * 2 + weapon.splash;
  const std::int64_t flight_ticks = range.raw / std::max(weapon.speed.raw, 1);
  const std::int64_t doubt = mark.raw + (scatter_of(weapon) * range).raw + flight_ticks * run_speed.raw / 3;
  return std::int64_t{weapon.damage} * weapon.pellets * mark.raw * 1000 / doubt /
         std::max<std::int64_t>(weapon.shootspeed.count(), 1);
}

}  // namespace

Fixed favourite_range(const Weapon& weapon) {
  const Fixed tight = tiles(1) / std::max(scatter_of(weapon), tiles(1, 16));
  return std::clamp(std::min(reach_of(weapon) / 3, tight), tiles(2) + weapon.splash, tiles(10) + weapon.splash);
}

const Body* AimControl::pick_foe(const Perception& seen) const {
  const Body* best = nullptr;
  std::int64_t least = squared(skill_.attention);
  for (const Body& body : seen.bodies) {
    if (!seen.is_foe(body) || body.state.is(shielded)) continue;
    const Vec place = place_of(body.spot);
    std::int64_t remoteness = squared(place - seen.place());
    if (target_ && target_->body.id == body.id) remoteness /= 2;
    if (body.state.is(carrying)) remoteness /= 4;
    // A follower leaves people the first shot at what is still far off and harmless.
    if (seen.leader && !body.state.is(winding_up)) remoteness *= 2;
    if (remoteness >= least || !in_sight(seen.map.grid, seen.place(), place)) continue;
    least = remoteness;
    best = &body;
  }
  return best;
}

std::uint8_t AimControl::pick_slot(const Perception& seen, Fixed range) const {
  const Gunner& gunner = seen.avatar.gunner;
  int best = gunner.held;
  std::int64_t most = 0;
  for (int slot = 0; slot < weapon_slots; ++slot) {
    if (!gunner.has(slot)) continue;
    const WeaponId id = gunner.slots[slot].weapon;
    const int preference = slot == 0 ? 50 : Random{taste_ + index_of(id)}.between(80, 140);
    const int habit = slot == gunner.held ? 5 : 4;
    // It counts on closing in to a range that suits the weapon.
    const Weapon& weapon = seen.rules.weapon(id);
    const Fixed expected_range = std::min(range, (range + favourite_range(weapon) * 2) / 3);
    const std::int64_t worth = worth_at(weapon, expected_range) * preference * habit;
    if (worth <= most) continue;
    most = worth;
    best = slot;
  }
  return static_cast<std::uint8_t>(best);
}

void AimControl::scan(const Perception& seen, BodyState own) {
  keeps_shield_ = own.is(shielded) && own.health < full_health;
  const Body* foe = pick_foe(seen);
  if (foe == nullptr) {
    target_.reset();
    wanted_slot_ = seen.avatar.gunner.held;
    return;
  }
  Vec velocity;
  if (target_ && target_->body.id == foe->id && target_->body.state.life == foe->state.life) {
    const auto ticks = std::clamp<std::int64_t>((seen.now - target_->seen).count(), 1, ticks_per_second);
    velocity = (place_of(foe->spot) - place_of(target_->body.spot)) / static_cast<int>(ticks);
    if (!within(velocity, {}, max_runner_speed)) velocity = {};
  } else {
    // A pilot that is already fighting reacts sooner to its next target.
    const Ticks delay = skill_.reaction * random_.between(70, 130) / (target_ ? 300 : 100);
    reacts_at_ = std::max(reacts_at_, seen.now + delay);
  }
  target_ = AimTarget{*foe, velocity, seen.now};
  if (seen.now >= rearms_at_) {
    wanted_slot_ = pick_slot(seen, length(place_of(foe->spot) - seen.place()));
    rearms_at_ = seen.now + skill_.reaction * 3;
  }
}

void AimControl::handle(const Perception& seen, Input& input) {
  const Gunner& gunner = seen.avatar.gunner;
  if (wanted_slot_ != gunner.held && gunner.has(wanted_slot_)) {
    input.chosen = wanted_slot_;
    press(input.presses.choose);
  }
  if (seen.now >= errs_until_) {
    errs_until_ = seen.now + Ticks{random_.between(12, 30)};
    stray_ = wrap_angle(random_.between(-skill_.wobble.raw, skill_.wobble.raw));
    lead_percent_ = random_.between(skill_.least_lead, 110);
    hesitates_ = random_.percent(skill_.hesitation);
  }

  Angle wanted = input.heading.value_or(aim_);
  bool worth_a_shot = false;
  if (target_ && seen.now >= reacts_at_) {
    const Weapon& weapon = seen.held_weapon();
    const Vec offset = target_->place_at(seen.now) - seen.place();
    const Fixed range = length(offset);
    const int flight_ticks = std::min(range.raw / std::max(weapon.speed.raw, 1), ticks_per_second);
    wanted = angle_of(offset + target_->velocity * (flight_ticks * lead_percent_ / 100)) + stray_;
    worth_a_shot = !hesitates_ && !keeps_shield_ && suits_range(weapon, range);
  }
  aim_ = aim_ + wrap_angle(std::clamp<int>((wanted - aim_).signed_raw(), -skill_.turn.raw, skill_.turn.raw));
  input.aim = aim_;
  input.firing = worth_a_shot && std::abs((wanted - aim_).signed_raw()) <= fire_within.raw;
}

}  // namespace gridfire
