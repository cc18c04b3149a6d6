#include "server/sim/bodies.hpp"

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

std::uint8_t per_cent(std::int64_t part, std::int64_t whole) {
  return static_cast<std::uint8_t>((part * 100 + whole - 1) / whole);
}

Body body_of(const World& world, const Player& player, EntityId id) {
  const bool down = player.presence == Presence::downed;
  if (!player.alive() && !down) return {};
  const int flags = down ? downed
                         : (player.avatar.runner.airborne() ? hopping : 0) |
                               (world.now < player.shield_ends ? shielded : 0) | (player.carrying ? carrying : 0);
  return {.spot = spot_of(player.place()),
          .id = id,
          .facing = facing_of(player.aim),
          .state = {.kind = BodyKind::player,
                    .weapon = player.avatar.gunner.weapon(),
                    .team = player.team,
                    .life = player.life,
                    .health = down ? per_cent(player.revived.count(), revive_time.count())
                                   : per_cent(player.health, full_health),
                    .flags = static_cast<std::uint8_t>(flags)}};
}

Body body_of(const World&, const Flag& flag, EntityId id) {
  if (flag.carrier != nobody) return {};
  return {
      .spot = spot_of(flag.place), .id = id, .state = {.kind = BodyKind::flag, .team = flag.team, .life = flag.life}};
}

Body body_of(const World&, const Pickup& pickup, EntityId id) {
  if (!pickup.present) return {};
  return {.spot = spot_of(centre_of(pickup.cell)), .id = id, .state = pickup_state(pickup.item, pickup.life)};
}

Body body_of(const World&, const Enemy& enemy, EntityId id) {
  if (!enemy.alive()) return {};
  return {.spot = spot_of(enemy.place),
          .id = id,
          .facing = facing_of(enemy.facing),
          .state = {.kind = BodyKind::enemy,
                    .team = Team::monsters,
                    .variant = enemy.kind,
                    .life = enemy.life,
                    .health = enemy.health == enemy.most_health ? std::uint8_t{100}
                                                                : per_cent(enemy.health, enemy.most_health),
                    .flags = static_cast<std::uint8_t>(enemy.winding ? winding_up : 0)}};
}

}  // namespace

void record_frame(World& world) {
  HistoryFrame& frame = world.history.begin(world.now);
  frame.bodies.resize(world.first_enemy() + world.enemies.size());
  frame.index.reserve(frame.bodies.capacity());
  std::vector<SpatialIndex::Entry>& entries = world.lookups.entries;
  entries.resize(frame.bodies.size());

  Body* const bodies = frame.bodies.data();
  SpatialIndex::Entry* next_entry = entries.data();
  std::uint32_t id = 0;
  const auto record = [&](const auto& things) {
    for (const auto& thing : things) {
      const Body body = body_of(world, thing, entity_at(id));
      if (body.id != nobody) *next_entry++ = {body.spot, id};
      bodies[id++] = body;
    }
  };
  record(world.players);
  record(world.flags);
  record(world.pickups);
  record(world.enemies);
  frame.index.rebuild({entries.data(), next_entry}, world.grid());

  if (!world.lookups.newcomers.empty()) world.lookups.claimed.reset();
  world.lookups.newcomers.clear();
}

void amend_frame(World& world, EntityId id) {
  HistoryFrame& frame = world.history.latest(world.now);
  Body& body = frame.bodies[index_of(id)];
  const Spot spot = body.spot;
  body = world.is_player(id) ? body_of(world, world.player(id), id) : body_of(world, world.enemy(id), id);
  if (body.id == nobody) {
    frame.index.remove({spot, static_cast<std::uint32_t>(id)});
  } else {
    body.spot = spot;
  }
}

void index_players(World& world) {
  std::vector<SpatialIndex::Entry>& entries = world.lookups.entries;
  entries.clear();
  for (const Player& player : world.players) {
    if (player.alive()) entries.push_back({spot_of(player.place()), static_cast<std::uint32_t>(world.id_of(player))});
  }
  world.lookups.players.rebuild(entries, world.grid(), SpatialIndex::Squares::wide);
}

}  // namespace gridfire
