#include "common/pilot/aim_control.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/pilot/target_choice.hpp"
#include "common/pilot/weapon_sense.hpp"

namespace gridfire {
namespace {

constexpr Angle fire_within = degrees(12);

}  // namespace

std::uint8_t AimControl::pick_slot(const Perception& seen, Fixed range) const {
  const Gunner& gunner = seen.avatar.gunner;
  const bool shielded_foe = shows_shield(seen, target_->body);
  const bool friend_is_hurt = std::ranges::any_of(seen.bodies, [&](const Body& body) {
    return seen.is_friend(body) && body.state.solid() && body.state.health < 50 &&
           within(place_of(body.spot), seen.place(), tiles(8));
  });
  int best = gunner.held;
  std::int64_t most = 0;
  for (int slot = 0; slot < weapon_slots; ++slot) {
    if (!gunner.has(slot)) continue;
    const WeaponId id = gunner.slots[slot].weapon;
    const int preference = slot == 0 ? 30 : liking(taste_, id);
    const int habit = slot == gunner.held ? 5 : 4;
    // It counts on closing in to a range that suits the weapon.
    const Weapon& weapon = seen.rules.weapon(id);
    const Fixed expected_range = std::min(range, (range + favourite_range(seen, weapon) * 2) / 3);
    const int need = (weapon.mends && friend_is_hurt) || (shielded_foe && passes_shields(weapon)) ? 4 : 1;
    const std::int64_t worth = worth_at(seen, gunner.slots[slot], expected_range) * preference * habit * need;
    if (worth <= most) continue;
    most = worth;
    best = slot;
  }
  return static_cast<std::uint8_t>(best);
}

void AimControl::scan(const Perception& seen, BodyState own) {
  const Body* foe = pick_target(seen, skill_, target_ ? target_->body.id : nobody);
  // It does not give up a spawn shield for a fight that it would lose.
  const bool outgunned = foe != nullptr && foe->state.weapon != starting_weapon && seen.avatar.gunner.held == 0;
  keeps_shield_ = own.is(shielded) && (own.health < full_health || outgunned);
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

void AimControl::change_weapon(const Perception& seen, Input& input) {
  const Gunner& gunner = seen.avatar.gunner;
  if (wanted_slot_ != gunner.held && gunner.has(wanted_slot_)) {
    input.chosen = wanted_slot_;
    press(input.presses.choose);
  } else if (const std::uint8_t slot = std::exchange(trades_, 0); slot != 0 && slot == gunner.held) {
    press(input.presses.drop);
  }
}

void AimControl::handle(const Perception& seen, Input& input, std::optional<Cell> obstacle) {
  if (obstacle && !target_) wanted_slot_ = 0;
  change_weapon(seen, input);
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
    // To let go of a weapon that charges or spins up would waste the wait.
    const bool holds_fire = keeps_shield_ || (hesitates_ && warm_up_time(weapon) == Ticks{0});
    const bool wasted = seen.avatar.gunner.held != 0 && shows_shield(seen, target_->body) && !passes_shields(weapon);
    worth_a_shot = !holds_fire && !wasted &&
                   suits_range(seen, weapon, range - radius_of(target_->body.state, seen.rules) + player_radius);
  } else if (obstacle && !target_) {
    wanted = angle_of(centre_of(*obstacle) - seen.place());
    worth_a_shot = seen.avatar.gunner.held == 0;
  }
  aim_ = aim_ + wrap_angle(std::clamp<int>((wanted - aim_).signed_raw(), -skill_.turn.raw, skill_.turn.raw));
  input.aim = aim_;
  input.firing = worth_a_shot && std::abs((wanted - aim_).signed_raw()) <= fire_within.raw;
}

}  // namespace gridfire
