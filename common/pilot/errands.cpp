#include "common/pilot/errands.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// A follower that is further than this from its leader breaks off a fight.
constexpr Fixed leash = tiles(9);

std::optional<Vec> nearest_beacon(const MatchStatus& status, BeaconKind kind, Vec near) {
  std::optional<Vec> nearest;
  for (const Beacon& beacon : status.beacons) {
    const Vec place = centre_of(beacon.cell);
    if (beacon.kind == kind && (!nearest || squared(place - near) < squared(*nearest - near))) nearest = place;
  }
  return nearest;
}

/// How far out of its way a pilot goes for a pickup.
Fixed detour_for(const Perception& seen, BodyState own, Item item) {
  const Gunner& gunner = seen.avatar.gunner;
  const auto low_on = [&](WeaponId weapon) {
    const std::optional<int> slot = slot_for(gunner, weapon, seen.rules);
    return slot && gunner.slots[*slot].ammo * 2 < std::max(seen.rules.weapon(weapon).ammo, 1);
  };
  if (item.kind == PickupKind::health) return own.health < 70 ? tiles(90 - own.health, 4) : Fixed{};
  if (item.kind == PickupKind::ammo) return gunner.held != 0 && low_on(gunner.weapon()) ? tiles(8) : Fixed{};
  if (!low_on(item.weapon)) return {};
  return gunner.held == 0 ? tiles(16) : tiles(7);
}

}  // namespace

void Errands::begin_life(const Perception& seen) {
  lost_foe_ = stroll_ = std::nullopt;
  station_ = direction(wrap_angle(random_.below(Angle::turn))) * 3;
  flag_role_ = FlagRole(seen, station_, random_);
}

bool Errands::shuns(Vec place, Tick now) const {
  return std::ranges::any_of(shunned_,
                             [&](const Shunned& one) { return now < one.until && one.cell == cell_of(place); });
}

void Errands::give_up(const Errand& errand, Tick now) {
  *std::ranges::min_element(shunned_, {}, &Shunned::until) = {cell_of(errand.place), now + 8s};
  lost_foe_ = stroll_ = std::nullopt;
  flag_role_.leave_lane();
}

std::optional<Errand> Errands::revive(const Perception& seen, const std::optional<Quarry>& quarry) const {
  std::optional<Vec> friend_place = nearest_beacon(seen.status, BeaconKind::downed, beacon_.value_or(seen.place()));
  for (const Body& body : seen.bodies) {
    const Vec place = place_of(body.spot);
    if (body.state.is(downed) && (!friend_place || within(place, *friend_place, tiles(1)))) friend_place = place;
  }
  if (!friend_place || shuns(*friend_place, seen.now)) return std::nullopt;
  const bool beset = quarry && within(quarry->place_at(seen.now), seen.place(), tiles(2));
  return Errand{*friend_place, tiles(3, 4), !beset};
}

std::optional<Errand> Errands::fetch(const Perception& seen, BodyState own, bool fighting) {
  std::optional<Errand> best;
  Fixed most_to_spare;
  for (const Body& body : seen.bodies) {
    if (body.state.kind != BodyKind::pickup) continue;
    const Fixed detour = detour_for(seen, own, body.state.item());
    const Vec place = place_of(body.spot);
    if (!within(place, seen.place(), detour) || shuns(place, seen.now)) continue;
    // People have the first pick of what is near them, and are not left alone for what is far.
    if (seen.leader && (within(place, *seen.leader, tiles(4)) || !within(place, *seen.leader, leash))) continue;
    const Fixed distance = length(place - seen.place());
    if (detour - distance <= most_to_spare) continue;
    most_to_spare = detour - distance;
    best = Errand{.place = place, .pressing = fighting && distance * 2 < detour, .optional = true};
  }
  if (best && best->done_at(seen.place())) give_up(*best, seen.now);
  return best;
}

std::optional<Errand> Errands::advance(const Perception& seen) const {
  if (seen.leader) {
    Errand errand = stand_by(seen, *seen.leader, station_);
    errand.pressing = !within(seen.place(), *seen.leader, leash);
    return errand;
  }
  for (const BeaconKind kind : {BeaconKind::exit, BeaconKind::enemy}) {
    if (const auto goal = nearest_beacon(seen.status, kind, beacon_.value_or(seen.place()))) return Errand{*goal};
  }
  return std::nullopt;
}

Errand Errands::roam(const Perception& seen, Wayfinder& ways) {
  const Vec here = seen.place();
  if (lost_foe_ && within(here, *lost_foe_, tiles(1))) lost_foe_.reset();
  if (lost_foe_) return {*lost_foe_};
  if (stroll_ && !within(here, *stroll_, tiles(2))) return {*stroll_};

  FlowField& around = ways.survey(seen.map.grid, cell_of(here));
  const auto cells = around.found();
  if (cells.empty()) return {here};
  stroll_.reset();
  if (random_.percent(seen.avatar.gunner.held == 0 ? 80 : 40)) {
    stroll_ = any_pickup_place(seen.map, random_,
                               [&](const Marker& marker) { return around.steps_from(marker.cell, 0).value_or(0) > 6; });
  }
  if (!stroll_) {
    // Of two places it takes the one nearer the middle of the map, which is where everyone else is heading.
    const Vec middle{tiles(seen.map.grid.width(), 2), tiles(seen.map.grid.height(), 2)};
    const auto count = static_cast<int>(cells.size());
    const Vec one = centre_of(cells[random_.between(count / 4, count - 1)]);
    const Vec other = centre_of(cells[random_.between(count / 4, count - 1)]);
    stroll_ = squared(one - middle) < squared(other - middle) ? one : other;
  }
  return {*stroll_};
}

Errand Errands::choose(const Perception& seen, BodyState own, const std::optional<Quarry>& quarry, Wayfinder& ways) {
  if (quarry) lost_foe_ = place_of(quarry->body.spot);

  std::optional<Errand> duty;
  if (facts_of(seen.status.mode).sides == Sides::party) {
    duty = revive(seen, quarry);
    const bool reviving = duty.has_value();
    if (!reviving) duty = advance(seen);
    beacon_ = duty ? std::optional(duty->place) : std::nullopt;
    if (reviving) return *duty;
  } else {
    duty = flag_role_.choose(seen, own);
  }
  if (duty && shuns(duty->place, seen.now)) duty.reset();
  if (duty && duty->pressing) return *duty;
  if (const auto pickup = fetch(seen, own, quarry.has_value())) return *pickup;
  return duty ? *duty : roam(seen, ways);
}

}  // namespace gridfire
