#include "server/sim/bullets.hpp"

#include "common/core/prefetch.hpp"
#include "common/map/ray.hpp"
#include "common/rules/hit.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/rewind.hpp"

namespace gridfire {
namespace {

/// Whether the body, as it was in some history frame, is one that the bullet may still hit.
bool is_target(const World& world, const HistoryFrame& present, const Bullet& bullet, const Body& body) {
  if (!can_hit(world.rules, bullet.owner, bullet.team, body.id, body.state)) return false;
  const Body& now = present.bodies[index_of(body.id)];
  if (now.id == nobody || now.state.life != body.state.life || !now.state.solid()) return false;
  const auto* const hit_so_far = bullet.victims.begin() + bullet.hits;
  return std::find(bullet.victims.begin(), hit_so_far, body.id) == hit_so_far;
}

/// Calls `visit(id, sweep, radius)` for each target that may come within `reach` of `path`, as the shooter saw it.
template <class Visit>
void for_each_target(const World& world, const Bullet& bullet, const Sweep& path, Fixed reach, Visit visit) {
  const bool players_only = bullet.team == Team::monsters;
  const Fixed margin = reach + longest_stride + (players_only ? player_radius : world.lookups.widest_body);
  const Vec half = (path.to - path.from) / 2;
  const Area area = area_around(path.from + half, {abs(half.x) + margin, abs(half.y) + margin});

  const auto search = [&](Lag lag, std::size_t first_id, std::size_t end_id) {
    const Rewind rewind(world, lag);
    const SpatialIndex& index = players_only ? world.lookups.players : rewind.frame().index;
    index.for_each_in(area, [&](SpatialIndex::Entry entry) {
      if (entry.item < first_id || entry.item >= end_id || entity_at(entry.item) == bullet.owner) return;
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

Attack attack_of(const Bullet& bullet, const Weapon& weapon) {
  return {.attacker = bullet.owner,
          .team = bullet.team,
          .weapon = bullet.weapon,
          .shot_number = bullet.shot_number,
          .damage = weapon.damage,
          .heading = bullet.flight.heading,
          .knockback = weapon.knockback};
}

/// Hits what lies on `path`, nearest first, until the bullet is spent.
void hit_along(World& world, Bullet& bullet, const Weapon& weapon, const Sweep& path, Angle heading) {
  while (bullet.hits <= weapon.pierce) {
    EntityId victim = nobody;
    Fixed soonest = tiles(2);
    for_each_target(world, bullet, path, weapon.radius, [&](EntityId id, const Sweep& sweep, Fixed radius) {
      const std::optional<Fixed> part = strike(path, sweep, weapon.radius + radius, world.grid());
      if (!part || std::pair{*part, id} > std::pair{soonest, victim}) return;
      soonest = *part;
      victim = id;
    });
    if (victim == nobody) return;

    bullet.victims[bullet.hits++] = victim;
    Attack attack = attack_of(bullet, weapon);
    attack.heading = heading;
    hurt(world, victim, attack);
    if (bullet.hits > weapon.pierce) bullet.flight = {.place = along(path, soonest), .heading = heading};
  }
}

/// Damage falls from full at the centre to a quarter at the rim. A body that was hit directly is not hit again.
void explode(World& world, const Bullet& bullet, const Weapon& weapon) {
  const Vec centre = bullet.flight.place;
  world.broadcast_event(spot_of(centre), Blast{bullet.weapon, spot_of(centre), bullet.owner}).team = bullet.team;
  for_each_target(world, bullet, {centre, centre}, weapon.splash, [&](EntityId id, const Sweep& sweep, Fixed radius) {
    if (!within(sweep.to, centre, weapon.splash + radius) || !in_sight(world.grid(), centre, sweep.to)) return;
    const Fixed gap = std::max(length(sweep.to - centre) - radius, Fixed{});
    const Fixed force = tiles(1) - gap / weapon.splash * tiles(3, 4);
    Attack attack = attack_of(bullet, weapon);
    attack.damage = (force * weapon.damage).floor();
    attack.heading = angle_of(sweep.to - centre);
    attack.knockback = weapon.knockback * force;
    hurt(world, id, attack);
  });
}

}  // namespace

void fire(World& world, EntityId shooter, Team team, const Shot& shot, Lag lag) {
  const int pellets = world.rules.weapon(shot.weapon).pellets;
  if (world.bullets.size() + pellets > max_bullets) return;
  WorldEvent& world_event = world.broadcast_event(shot.origin, ShotFired{shooter, shot});
  world_event.team = team;
  world_event.first_bullet = world.next_bullet;

  Bullet bullet{.weapon = shot.weapon,
                .team = team,
                .owner = shooter,
                .lag = static_cast<std::uint8_t>(std::clamp<Lag>(lag, {}, most_rewind_on_enemies).count())};
  if (world.is_player(shooter)) {
    Player& player = world.player(shooter);
    bullet.shot_number = player.avatar.gunner.shots_fired;
    player.in_flight[index_of(shot.weapon)] += static_cast<std::uint16_t>(pellets);
  }
  for (int pellet = 0; pellet < pellets; ++pellet) {
    bullet.flight = launch(shot, pellet, world.rules, world.grid());
    bullet.id = world.next_bullet++;
    world.bullets.push_back(bullet);
  }
}

void step_bullets(World& world) {
  auto kept = world.bullets.begin();
  for (std::size_t i = 0; i < world.bullets.size(); ++i) {
    if (i + 4 < world.bullets.size()) prefetch_ground(world.grid(), world.bullets[i + 4].flight);
    Bullet& bullet = world.bullets[i];
    const Weapon& weapon = world.rules.weapon(bullet.weapon);
    const Angle heading = bullet.flight.heading;  // Before any bounce.
    hit_along(world, bullet, weapon, fly(bullet.flight, world.grid()), heading);
    if (!bullet.flight.ended()) {
      *kept++ = bullet;
      continue;
    }
    if (weapon.splash > Fixed{}) explode(world, bullet, weapon);
    if (world.is_player(bullet.owner)) --world.player(bullet.owner).in_flight[index_of(bullet.weapon)];
  }
  world.bullets.erase(kept, world.bullets.end());
}

void disown_bullets(World& world, Player& player) {
  if (player.in_flight == InFlight{}) return;
  player.in_flight = {};
  for (Bullet& bullet : world.bullets) {
    if (bullet.owner == world.id_of(player)) bullet.owner = nobody;
  }
}

}  // namespace gridfire
