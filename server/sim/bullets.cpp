#include "server/sim/bullets.hpp"

#include "common/core/prefetch.hpp"
#include "common/map/ray.hpp"
#include "common/rules/hit.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/afflictions.hpp"
#include "server/sim/effects/effects.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/rewind.hpp"
#include "server/sim/things/contacts.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

/// Whether the body, as it was in some history frame, is one that the bullet may still hit.
bool is_target(const World& world, const HistoryFrame& present, const Bullet& bullet, const Body& body) {
  const Weapon& weapon = world.rules.weapon(bullet.weapon);
  if (!can_strike(world.rules, weapon, bullet.cause.attacker, bullet.cause.team, body.id, body.state)) return false;
  if (body.id == bullet.spared) return false;
  const Body& now = present.bodies[index_of(body.id)];
  if (now.id == nobody || now.state.life != body.state.life || !now.state.solid()) return false;
  const auto hit_so_far = bullet.victims.begin() + bullet.hits;
  return std::find(bullet.victims.begin(), hit_so_far, body.id) == hit_so_far;
}

/// Calls `visit(id, sweep, radius)` for each target that may come within `reach` of `path`, as the shooter saw it.
template <class Visit>
void for_each_target(const World& world, const Bullet& bullet, const Sweep& path, Fixed reach, Visit visit) {
  const bool players_only = bullet.cause.team == Team::monsters && world.lookups.breakable_props == 0 &&
                            !world.rules.weapon(bullet.weapon).mends;
  const Fixed margin = reach + longest_stride + (players_only ? player_radius : world.lookups.widest_body);
  const Vec half = (path.to - path.from) / 2;
  const Area area = area_around(path.from + half, {abs(half.x) + margin, abs(half.y) + margin});

  const auto search = [&](Lag lag, std::size_t first_id, std::size_t end_id) {
    const Rewind rewind(world, lag);
    const SpatialIndex& index = players_only ? world.lookups.players : rewind.frame().index;
    index.for_each_in(area, [&](SpatialIndex::Entry entry) {
      if (entry.item < first_id || entry.item >= end_id || entity_at(entry.item) == bullet.cause.attacker) return;
      const Body& body = rewind.frame().bodies[entry.item];
      if (body.id == nobody || !is_target(world, *world.history.at(world.now), bullet, body)) return;
      visit(body.id, rewind.sweep_of(body), radius_of(body.state, world.rules));
    });
  };
  const Lag lag{bullet.lag};
  if (lag <= most_rewind_on_players) return search(lag, 0, max_entities);
  search(most_rewind_on_players, 0, world.players.size());
  search(lag, world.players.size(), max_entities);
}

/// The cells that a bullet will fly over load while the bullets before it fly. It gains 1 to 2%.
void prefetch_ground(const Grid& grid, const Flight& flight) {
  for (const Cell cell : {cell_of(flight.place), cell_of(flight.place + flight.velocity)}) {
    if (grid.contains(cell)) prefetch_object(grid.cells()[grid.index(cell)]);
  }
}

/// Each bullet searches the history frame that its shooter saw. It gains 1 to 2%.
void prefetch_frames(const World& world) {
  std::array<std::size_t, most_rewind_on_enemies.count() + 1> searches{};
  for (const Bullet& bullet : world.bullets) ++searches[std::chrono::ceil<Ticks>(Lag{bullet.lag}).count()];
  for (std::size_t back = 0; back < searches.size(); ++back) {
    if (searches[back] > 0) Rewind(world, Ticks{back}).frame().index.expect(searches[back]);
  }
}

/// Tells the weapon's triggers and its owner's of a moment in a bullet's flight. Perks answer the hits of any bullet,
/// but the other moments only of those from a gun, or else fragments would split without end.
void raise_triggers(World& world, const Bullet& bullet, When when, Occasion occasion) {
  const bool from_gun = bullet.cause.depth == 0;
  if (from_gun && when != When::hit && world.is_player(bullet.cause.attacker)) occasion.foreseen = Lag{bullet.lag};
  trigger(world, world.rules.weapon(bullet.weapon).triggers, when, occasion);
  if (from_gun || when == When::hit) trigger_build(world, when, occasion);
}

/// Hurts a body that the bullet or its blast has reached, or mends it if it is a friend.
void land_hit(World& world, const Bullet& bullet, EntityId victim, const Attack& attack) {
  const Body body = world.latest_frame().bodies[index_of(victim)];
  if (world.rules.weapon(bullet.weapon).mends && can_help(attack.attacker, attack.team, victim, body.state)) {
    if (!heal(world, victim, raised(attack.damage, attack.power))) return;
    const EffectSeen seen{EffectKind::heal, attack.attacker, attack.team, body.spot, body.spot};
    world.broadcast_event(body.spot, seen).team = attack.team;
    return;
  }
  raise_triggers(world, bullet, When::hit, {.cause = attack, .place = place_of(body.spot), .target = victim});
  hurt(world, victim, attack);
}

/// Hits what lies on `path`, nearest first. Returns the body at which the bullet is spent, or `nobody`.
EntityId hit_along(World& world, Bullet& bullet, const Load& load, const Sweep& path) {
  for (;;) {
    EntityId victim = nobody;
    Fixed soonest = tiles(2);
    for_each_target(world, bullet, path, load.radius, [&](EntityId id, const Sweep& sweep, Fixed radius) {
      const std::optional<Fixed> part = strike(path, sweep, load.radius + radius, world.grid());
      if (!part || std::pair{*part, id} > std::pair{soonest, victim}) return;
      soonest = *part;
      victim = id;
    });
    if (victim == nobody) return nobody;

    bullet.victims[bullet.hits++] = victim;
    land_hit(world, bullet, victim, bullet.cause);
    if (bullet.hits <= load.pierce) continue;
    bullet.flight = {.place = along(path, soonest), .heading = bullet.cause.heading};
    return victim;
  }
}

/// A body that was hit directly is not hit again.
void explode(World& world, const Bullet& bullet, Fixed splash) {
  const Vec centre = bullet.flight.place;
  const Blast blast{bullet.weapon, spot_of(centre), bullet.cause.attacker, bullet.boost, bullet.cause.team};
  world.broadcast_event(blast.spot, blast).team = bullet.cause.team;
  for_each_target(world, bullet, {centre, centre}, splash, [&](EntityId id, const Sweep& sweep, Fixed radius) {
    if (!within(sweep.to, centre, splash + radius) || !in_sight(world.grid(), centre, sweep.to)) return;
    land_hit(world, bullet, id, in_blast(bullet.cause, splash, sweep.to - centre, radius));
  });
  blast_things(world, centre, splash, bullet.cause);
}

void step_bullet(World& world, Bullet& bullet) {
  if (bullet.flight.ended()) return;
  const Load load = load_of(world.rules.weapon(bullet.weapon), bullet.boost);
  const Sweep path = fly(bullet.flight, world.grid());
  const EntityId stopper = bullet.flight.path == Path::lobbed ? nobody : hit_along(world, bullet, load, path);
  if (stopper == nobody) {
    bullet.cause.heading = path.onwards;
    if (path.met_wall) hurt_thing(world, path.wall, bullet.cause);
    if (path.met_wall) raise_triggers(world, bullet, When::wall, {.cause = bullet.cause, .place = path.to});
    if (path.turned_back) bullet.hits = 0;
  }
  if (!bullet.flight.ended()) {
    bullet.cause.heading = bullet.flight.heading;
    return;
  }
  if (load.splash > Fixed{}) explode(world, bullet, load.splash);
  raise_triggers(world, bullet, When::end, {.cause = bullet.cause, .place = bullet.flight.place, .target = stopper});
}

/// Says whether there was room for the shot.
bool launch_pellets(World& world, const ShotFired& fired, const Occasion& occasion) {
  const Shot& shot = fired.shot;
  const int pellets = pellets_of(shot, world.rules);
  if (world.bullets.size() + pellets > max_bullets) return false;
  WorldEvent& world_event = world.broadcast_event(shot.origin, fired);
  world_event.team = occasion.cause.team;
  world_event.first_bullet = world.next_bullet;
  world_event.foreseen = occasion.foreseen.has_value();

  const Weapon& weapon = world.rules.weapon(shot.weapon);
  const Lag lag = std::clamp<Lag>(occasion.foreseen.value_or(Lag{}), {}, most_rewind_on_enemies);
  Bullet bullet{.weapon = shot.weapon,
                .lag = static_cast<std::uint8_t>(lag.count()),
                .boost = shot.boost,
                .spared = fired.spared,
                .cause = occasion.cause};
  bullet.cause.weapon = occasion.cause.weapon.value_or(shot.weapon);
  bullet.cause.damage = weapon.damage;
  bullet.cause.knockback = weapon.knockback;
  bullet.cause.direct = weapon.splash == Fixed{};
  for (int pellet = 0; pellet < pellets; ++pellet) {
    bullet.flight = launch(shot, pellet, world.rules, world.grid());
    bullet.cause.heading = bullet.flight.heading;
    bullet.id = world.next_bullet++;
    world.bullets.push_back(bullet);
  }
  return true;
}

}  // namespace

void fire(World& world, EntityId shooter, Team team, const Shot& shot, Lag lag, int tier) {
  const Weapon& weapon = world.rules.weapon(shot.weapon);
  Occasion occasion = occasion_of(world, shooter);
  Attack& cause = occasion.cause;
  occasion.place = place_of(shot.origin);
  cause.team = team;
  cause.weapon = shot.weapon;
  cause.damage = weapon.damage;
  cause.heading = shot.aim;
  Player* player = world.is_player(shooter) ? &world.player(shooter) : nullptr;
  if (player != nullptr) {
    occasion.foreseen = lag;
    player->shows_until = world.now + bush_rustle;
    cause.shot_number = player->avatar.gunner.shots_fired;
    cause.power = static_cast<std::int16_t>(raised(100 + cause.power, tier * world.rules.tier_bonus) - 100);
  }
  // A client takes a gun's side from its weapon, which it cannot do for an enemy that fires a loose shot.
  const std::optional<Team> side = weapon.for_effects ? std::optional(team) : std::nullopt;
  if (!launch_pellets(world, {shooter, shot, side}, occasion)) return;
  if (player != nullptr) {
    player->in_flight[index_of(shot.weapon)] += static_cast<std::uint16_t>(pellets_of(shot, world.rules));
  }
  trigger(world, weapon.triggers, When::fire, occasion);
  trigger_owner(world, When::fire, occasion);
}

void fire_for_effect(World& world, const Shot& shot, const Occasion& occasion) {
  launch_pellets(world, {occasion.cause.attacker, shot, occasion.cause.team, occasion.target}, occasion);
}

void step_bullets(World& world) {
  std::vector<Bullet>& bullets = world.bullets;
  prefetch_frames(world);
  // The bullets that effects fire take their first step on the same tick, as those of guns do.
  std::size_t flown = 0;
  for (run_effects(world); flown < bullets.size(); run_effects(world)) {
    for (; flown < bullets.size(); ++flown) {
      if (flown + 4 < bullets.size()) prefetch_ground(world.grid(), bullets[flown + 4].flight);
      step_bullet(world, bullets[flown]);
    }
  }
  std::erase_if(bullets, [&](const Bullet& bullet) {
    if (!bullet.flight.ended()) return false;
    if (bullet.cause.depth == 0 && world.is_player(bullet.cause.attacker)) {
      --world.player(bullet.cause.attacker).in_flight[index_of(bullet.weapon)];
    }
    return true;
  });
}

}  // namespace gridfire
