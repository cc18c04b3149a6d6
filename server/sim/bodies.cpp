#include "server/sim/bodies.hpp"

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

std::uint8_t per_cent(std::int64_t part, std::int64_t whole) {
  return static_cast<std::uint8_t>((part * 100 + whole - 1) / whole);
}

constexpr int flag_if(bool holds, BodyFlag flag) { return holds ? flag : 0; }

int flags_of(const Afflictions& state) {
  return flag_if(state.burn_beats > 0, burning) | flag_if(state.chill_beats > 0, chilled) |
         flag_if(state.stun_beats > 0, stunned) | flag_if(state.armour > 0, armoured);
}

int flags_of(const World& world, const Player& player) {
  const Runner& runner = player.avatar.runner;
  return flag_if(runner.airborne(), hopping) | flag_if(world.now < player.shield_ends, shielded) |
         flag_if(player.carrying, carrying) | flag_if(player.avatar.gunner.warmth > Ticks{0}, winding_up) |
         flag_if(runner.chilled > Ticks{0}, chilled) | flag_if(runner.stunned > Ticks{0}, stunned) |
         flag_if(runner.flung > Ticks{0}, dashing) | flag_if(player.avatar.grip > 0, grabbed) |
         flags_of(player.afflictions);
}

int flags_of(const World& world, const Enemy& enemy) {
  const int flags = flags_of(enemy.afflictions);
  switch (enemy.stage) {
    case MoveStage::walking:
      return flags;
    case MoveStage::tunnelling:
      return flags | buried;
    case MoveStage::winding:
      return flags | winding_up | flag_if(world.kind_of(enemy).moves[enemy.move].kind == MoveKind::erupt, buried);
    case MoveStage::posing:
      return flags | shielded;
    case MoveStage::firing:
    case MoveStage::rushing:
    case MoveStage::holding:
      break;
  }
  return flags | acting;
}

Body body_of(const World& world, const Player& player, EntityId id) {
  const bool down = player.presence == Presence::downed;
  if (!player.alive() && !down) return {};
  const Gunner& gunner = player.avatar.gunner;
  return {.spot = spot_of(player.place()),
          .id = id,
          .facing = facing_of(player.aim),
          .state = {.kind = BodyKind::player,
                    .weapon = gunner.weapon(),
                    .team = player.team,
                    .life = player.life,
                    .health = down ? per_cent(player.revived.count(), revive_time.count())
                                   : per_cent(player.health, player.most_health()),
                    .form = gunner.slots[gunner.held].tier,
                    .flags = static_cast<std::uint16_t>(down ? downed : flags_of(world, player))}};
}

Body body_of(const World& world, const Prop& prop, EntityId id) {
  if (!prop.present) return {};
  const PropKind& kind = world.kind_of(prop);
  // The time left goes in tenths, because each change of it costs every viewer some bytes.
  const int time_left = per_cent(std::max(prop.ends_at - world.now, Ticks{1}).count(), kind.lifetime.count());
  return {.spot = spot_of(prop.place),
          .id = id,
          .facing = facing_of(prop.cause.heading),
          .state = {.kind = BodyKind::prop,
                    .team = prop.cause.team,
                    .variant = prop.kind,
                    .life = prop.life,
                    .health = kind.health > 0 ? per_cent(prop.health, kind.health)
                                              : static_cast<std::uint8_t>((time_left + 9) / 10 * 10),
                    .flags = static_cast<std::uint16_t>(flag_if(kind.health > 0, breakable)),
                    .owner = world.is_player(prop.cause.attacker) ? prop.cause.attacker : nobody}};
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

Body body_of(const World& world, const Enemy& enemy, EntityId id) {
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
                    .form = form_of(enemy.move, enemy.rank),
                    .flags = static_cast<std::uint16_t>(flags_of(world, enemy))}};
}

}  // namespace

[[gnu::flatten]] void record_frame(World& world) {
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
  record(world.props);
  id = static_cast<std::uint32_t>(world.first_enemy());
  record(world.enemies);
  frame.index.rebuild({entries.data(), next_entry}, world.grid());

  if (!world.lookups.newcomers.empty()) world.lookups.claimed.reset();
  world.lookups.newcomers.clear();
}

void amend_frame(World& world, EntityId id) {
  HistoryFrame& frame = world.history.latest(world.now);
  if (frame.find(id) == nullptr) return;
  Body& body = frame.bodies[index_of(id)];
  const Spot spot = body.spot;
  body = world.is_player(id) ? body_of(world, world.player(id), id)
         : world.is_prop(id) ? body_of(world, world.prop(id), id)
                             : body_of(world, world.enemy(id), id);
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
