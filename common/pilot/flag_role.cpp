#include "common/pilot/flag_role.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// A team keeps to one lane for this long.
constexpr Ticks push_length = 90s;
/// A flag that is this near comes before anything else.
constexpr Fixed flag_at_hand = tiles(14);

std::optional<Vec> beacon_of(const Perception& seen, BeaconKind kind, Team team) {
  for (const Beacon& beacon : seen.status.beacons) {
    if (beacon.kind == kind && beacon.team == team) return centre_of(beacon.cell);
  }
  return std::nullopt;
}

/// Picks a place in the other half. Attackers who spread out never get through a line as strong as they are, so a
/// whole side takes one lane at a time. The lane depends only on the clock, so bots need not communicate.
std::optional<Vec> lane_of_side(const Perception& seen) {
  const auto home = beacon_of(seen, BeaconKind::base, seen.team);
  const auto away = beacon_of(seen, BeaconKind::base, rival_of(seen.team));
  if (!home || !away || !within(*home, *away, tiles(256))) return std::nullopt;
  const auto push = static_cast<std::uint64_t>(seen.now.time_since_epoch() / push_length);
  Random plan{scramble(push * 2 + seen.team.number)};
  return any_pickup_place(seen.map, plan, [&](const Marker& marker) {
    const Vec place = centre_of(marker.cell);
    return within(place, (*home + *away) / 2, length(*home - *away) * 2 / 5) &&
           squared(place - *away) < squared(place - *home);
  });
}

bool is_in_crowd(const Perception& seen) {
  const auto is_friend = [&](const Body& body) {
    return body.state.kind == BodyKind::player && body.id != seen.id && body.state.team == seen.team;
  };
  return std::ranges::count_if(seen.bodies, is_friend) >= 2;
}

}  // namespace

FlagRole::FlagRole(const Perception& seen, Vec station, Random& random) : station_(station), lane_(lane_of_side(seen)) {
  // Where friends spawn all the time, they guard the base as they go, and there are others to stop and fight.
  const bool crowd = is_in_crowd(seen);
  guards_until_ = seen.now + (random.percent(crowd ? 0 : 20) ? 15s : 0s);
  runner_ = random.percent(crowd ? 60 : 25);
}

Goal FlagRole::carry_home(const Perception& seen, Vec home) {
  if (const auto own_flag = beacon_of(seen, BeaconKind::flag, seen.team)) {
    return {.place = *own_flag, .pressing = true};
  }
  if (!home_with_flag_ && within(seen.place(), home, tiles(5))) home_with_flag_ = seen.now;
  if (!home_with_flag_) return {.place = home, .pressing = true};
  // Two carriers who both wait at home would wait for ever.
  const auto thief = beacon_of(seen, BeaconKind::carried_flag, seen.team);
  return thief && seen.now > *home_with_flag_ + 15s ? Goal{*thief} : stand_by(seen, home, station_);
}

std::optional<Goal> FlagRole::contest(const Perception& seen, Vec home) {
  const Team rivals = rival_of(seen.team);
  const Vec here = seen.place();
  const auto own_flag = beacon_of(seen, BeaconKind::flag, seen.team);
  const auto their_flag = beacon_of(seen, BeaconKind::flag, rivals);
  const bool guards = seen.now < guards_until_;

  const auto stray = own_flag ? own_flag : beacon_of(seen, BeaconKind::carried_flag, seen.team);
  if (stray && own_flag != home && (!their_flag || within(here, *stray, flag_at_hand) || guards)) {
    return Goal{.place = *stray, .pressing = own_flag || !within(here, *stray, tiles(7))};
  }
  if (guards) return stand_by(seen, home, station_);
  if (!their_flag) {
    const auto carrier = beacon_of(seen, BeaconKind::carried_flag, rivals);
    return carrier ? std::optional(Goal{*carrier, tiles(4)}) : std::nullopt;
  }
  const bool close = within(here, *their_flag, flag_at_hand);
  if (lane_ && (close || within(here, *lane_, tiles(2)))) lane_.reset();
  return Goal{.place = lane_.value_or(*their_flag), .pressing = close || runner_};
}

std::optional<Goal> FlagRole::choose(const Perception& seen, BodyState own) {
  const auto home = beacon_of(seen, BeaconKind::base, seen.team);
  if (!home) return std::nullopt;
  if (own.is(carrying)) return carry_home(seen, *home);
  home_with_flag_.reset();
  return contest(seen, *home);
}

}  // namespace gridfire
