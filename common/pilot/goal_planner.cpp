#include "common/pilot/goal_planner.hpp"

#include <algorithm>

#include "common/pilot/ring_sense.hpp"
#include "common/pilot/thing_sense.hpp"
#include "common/pilot/weapon_sense.hpp"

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

constexpr Ticks between_trades = 20s;
constexpr Fixed trade_detour = tiles(9);

/// Returns how far out of its way a pilot goes for a pickup that it has room for.
Fixed detour_for(const Perception& seen, BodyState own, Item item) {
  const Gunner& gunner = seen.avatar.gunner;
  const auto is_low = [&](WeaponSlot slot) {
    return slot.ammo * 2 < most_ammo(seen.rules.weapon(slot.weapon), seen.avatar.build.stats);
  };
  if (item.kind == PickupKind::health) return own.health < 70 ? tiles(90 - own.health, 4) : Fixed{};
  if (item.kind == PickupKind::perk) return seen.avatar.build.has_room_for(item.perk, seen.rules) ? tiles(14) : Fixed{};
  if (item.kind == PickupKind::ammo) {
    return std::ranges::any_of(gunner.slots, [&](WeaponSlot slot) { return slot.ammo > 0 && is_low(slot); }) ? tiles(10)
                                                                                                             : Fixed{};
  }
  const std::optional<int> slot = slot_for(gunner, item.weapon, seen.rules);
  if (!slot || (!is_low(gunner.slots[*slot]) && gunner.slots[*slot].tier >= item.tier)) return {};
  return gunner.held == 0 ? tiles(16) : tiles(9);
}

/// A player who is down crawls to the nearest friend who is not.
Goal crawl(const Perception& seen) {
  std::optional<Vec> nearest;
  for (const Body& body : seen.bodies) {
    if (!seen.is_friend(body) || body.state.is(downed)) continue;
    const Vec place = place_of(body.spot);
    if (!nearest || squared(place - seen.place()) < squared(*nearest - seen.place())) nearest = place;
  }
  return {nearest.value_or(seen.place()), tiles(2), true};
}

}  // namespace

void GoalPlanner::begin_life(const Perception& seen) {
  lost_foe_ = roam_to_ = leg_ = std::nullopt;
  station_ = direction(wrap_angle(random_.below(Angle::turn))) * 3;
  flag_role_ = FlagRole(seen, station_, random_);
}

bool GoalPlanner::avoids(Vec place, Tick now) const {
  return std::ranges::any_of(avoided_,
                             [&](const Avoided& one) { return now < one.until && one.cell == cell_of(place); });
}

void GoalPlanner::give_up(const Goal& goal, Tick now, Ticks time) {
  *std::ranges::min_element(avoided_, {}, &Avoided::until) = {cell_of(goal.place), now + time};
  lost_foe_ = roam_to_ = leg_ = std::nullopt;
  flag_role_.leave_lane();
}

std::optional<Goal> GoalPlanner::revive(const Perception& seen, const std::optional<AimTarget>& target) const {
  std::optional<Vec> friend_place = nearest_beacon(seen.status, BeaconKind::downed, beacon_.value_or(seen.place()));
  for (const Body& body : seen.bodies) {
    const Vec place = place_of(body.spot);
    if (body.state.is(downed) && seen.is_friend(body) && (!friend_place || within(place, *friend_place, tiles(1))))
      friend_place = place;
  }
  if (!friend_place || avoids(*friend_place, seen.now)) return std::nullopt;
  const bool beset = target && within(target->place_at(seen.now), seen.place(), tiles(2));
  // Each helper has a side of its own to kneel at.
  const Vec beside = *friend_place + station_ / 4;
  if (clear_run(seen.grid(), *friend_place, beside)) return Goal{beside, tiles(1, 2), !beset};
  return Goal{*friend_place, tiles(3, 4), !beset};
}

std::optional<Goal> GoalPlanner::fetch(const Perception& seen, BodyState own, bool fighting) {
  std::optional<Goal> best;
  Fixed most_to_spare;
  for (const Body& body : seen.bodies) {
    if (body.state.kind != BodyKind::pickup) continue;
    const Item item = body.state.item();
    const bool no_room = item.kind == PickupKind::weapon && !slot_for(seen.avatar.gunner, item.weapon, seen.rules);
    const std::uint8_t trade = no_room && seen.now >= trades_at_ ? slot_to_trade(seen, taste_, item).value_or(0) : 0;
    const Fixed detour = trade != 0 ? trade_detour : detour_for(seen, own, item);
    const Vec place = place_of(body.spot);
    if (!within(place, seen.place(), detour) || avoids(place, seen.now)) continue;
    // A follower leaves the pickups near its leader to the leader, and does not stray for distant ones.
    if (seen.leader && (within(place, *seen.leader, tiles(4)) || !within(place, *seen.leader, leash))) continue;
    const Fixed distance = length(place - seen.place());
    if (detour - distance <= most_to_spare) continue;
    most_to_spare = detour - distance;
    best = Goal{.place = place, .pressing = fighting && distance * 3 < detour * 2, .optional = true, .trade = trade};
  }
  if (!best || !best->done_at(seen.place())) return best;
  if (best->trade != 0) trades_at_ = seen.now + between_trades;
  give_up(*best, seen.now);
  return best;
}

std::optional<Goal> GoalPlanner::advance(const Perception& seen, bool leads) const {
  if (seen.leader && !leads) {
    Goal goal = stand_by(seen, *seen.leader, station_);
    goal.pressing = !within(seen.place(), *seen.leader, leash);
    return goal;
  }
  for (const BeaconKind kind : {BeaconKind::exit, BeaconKind::pylon, BeaconKind::lair, BeaconKind::core,
                                BeaconKind::socket, BeaconKind::rally, BeaconKind::enemy}) {
    if (const auto place = nearest_beacon(seen.status, kind, beacon_.value_or(seen.place())))
      return kind == BeaconKind::rally ? Goal{*place, rally_radius * 2 / 3} : Goal{*place};
  }
  return std::nullopt;
}

Goal GoalPlanner::roam(const Perception& seen, Pathfinder& paths) {
  const Vec here = seen.place();
  if (lost_foe_ && within(here, *lost_foe_, tiles(1))) lost_foe_.reset();
  if (lost_foe_) return {*lost_foe_};
  if (roam_to_ && !within(here, *roam_to_, tiles(2))) return {*roam_to_};

  FlowField& around = paths.survey(seen.grid(), cell_of(here));
  const auto cells = around.found();
  if (cells.empty()) return {here};
  roam_to_.reset();
  if (random_.percent(seen.avatar.gunner.held == 0 ? 80 : 40)) {
    roam_to_ = any_pickup_place(
        seen.map, random_, [&](const Marker& marker) { return around.steps_from(marker.cell, 0).value_or(0) > 6; });
  }
  if (!roam_to_) {
    // Of two places it takes the one nearer the middle of the map, which is where everyone else is heading.
    const Vec middle{tiles(seen.grid().width(), 2), tiles(seen.grid().height(), 2)};
    const auto count = static_cast<int>(cells.size());
    const Vec one = centre_of(cells[random_.between(count / 4, count - 1)]);
    const Vec other = centre_of(cells[random_.between(count / 4, count - 1)]);
    roam_to_ = squared(one - middle) < squared(other - middle) ? one : other;
  }
  return {*roam_to_};
}

/// A follower leaves chests and keys to its leader.
std::optional<Goal> GoalPlanner::open_prize(const Perception& seen) const {
  const std::optional<Cell> prize = seen.leader ? std::nullopt : prize_near(seen);
  if (!prize || avoids(centre_of(*prize), seen.now)) return std::nullopt;
  return Goal{.place = centre_of(*prize), .optional = true};
}

Goal GoalPlanner::head_for(const Perception& seen, Vec place, Pathfinder& paths) {
  if (!leg_ || within(seen.place(), *leg_, tiles(3))) leg_ = leg_towards(seen, place, paths);
  // A leg that gains nothing ends in a corner, from which only a full search leads out.
  return {within(seen.place(), *leg_, tiles(3)) ? place : *leg_, tiles(1)};
}

/// In a royale the ring comes first, then a fallen friend, then loot. It hunts nobody, and lies low between errands.
Goal GoalPlanner::survive(const Perception& seen, BodyState own, const std::optional<AimTarget>& target,
                          Pathfinder& paths) {
  const Vec here = seen.place();
  const Circle next = seen.status.ring->to.circle();
  const RingUrgency urgency = ring_urgency(seen);
  if (urgency != RingUrgency::now) {
    if (const auto fallen = revive(seen, target); fallen && !target) return *fallen;
    if (const auto pickup = fetch(seen, own, target.has_value())) return *pickup;
    if (const auto follow = seen.leader ? advance(seen) : std::nullopt) return *follow;
    if (const auto prize = target ? std::nullopt : open_prize(seen)) return *prize;
  }
  if (urgency != RingUrgency::none) {
    roam_to_.reset();
    Goal goal = head_for(seen, next.centre, paths);
    goal.pressing = urgency == RingUrgency::now;
    return goal;
  }
  leg_.reset();
  if (roam_to_ && !within(here, *roam_to_, tiles(1))) return {*roam_to_};
  const bool is_armed = seen.avatar.gunner.held != 0;
  if (std::exchange(roam_to_, std::nullopt) && is_armed) rests_until_ = seen.now + Ticks{random_.between(600, 1800)};
  if (seen.now < rests_until_) return {here, tiles(1)};

  const std::optional<Vec> supplies = nearest_beacon(seen.status, BeaconKind::supply, here);
  const bool tempted = supplies && within(here, *supplies, tiles(30)) && random_.percent(30);
  const Vec stroll = here + direction(wrap_angle(random_.below(Angle::turn))) * (is_armed ? 5 : 12);
  const bool strays = next.radius > Fixed{} && !next.holds(stroll);
  roam_to_ = leg_towards(seen,
                         tempted  ? *supplies
                         : strays ? here + with_length(next.centre - here, tiles(8))
                                  : stroll,
                         paths);
  return {*roam_to_};
}

Goal GoalPlanner::pursue(const Perception& seen, BodyState own, const std::optional<AimTarget>& target,
                         Pathfinder& paths) {
  if (seen.avatar.crawling) return crawl(seen);
  if (seen.status.ring) return survive(seen, own, target, paths);
  if (target) lost_foe_ = place_of(target->body.spot);

  std::optional<Goal> duty;
  if (facts_of(seen.status.mode).sides == Sides::party) {
    duty = revive(seen, target);
    const bool reviving = duty.has_value();
    if (!reviving) duty = advance(seen, own.is(carrying));
    beacon_ = duty ? std::optional(duty->place) : std::nullopt;
    if (reviving) return *duty;
    // Enemies keep coming until the core is in its socket.
    if (duty && (own.is(carrying) || duty_headway_.has_stalled(seen.place(), duty->place, seen.now)))
      duty->pressing = true;
  } else {
    duty = flag_role_.choose(seen, own);
  }
  if (duty && avoids(duty->place, seen.now)) duty.reset();
  if (duty && duty->pressing) return *duty;
  if (const auto pickup = fetch(seen, own, target.has_value())) return *pickup;
  if (const auto prize = target ? std::nullopt : open_prize(seen)) return *prize;
  return duty ? *duty : roam(seen, paths);
}

Goal GoalPlanner::choose(const Perception& seen, BodyState own, const std::optional<AimTarget>& target,
                         Pathfinder& paths) {
  const Goal goal = pursue(seen, own, target, paths);
  if (goal.optional && !target && loot_headway_.has_stalled(seen.place(), goal.place, seen.now))
    give_up(goal, seen.now, 30s);
  return goal;
}

}  // namespace gridfire
