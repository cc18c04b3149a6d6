#include "server/sim/things/contacts.hpp"

#include "common/map/ray.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/turn.hpp"
#include "server/sim/players.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

/// An enemy holds on against a weaker push than this, or one that is not a blow.
constexpr Fixed least_toppling_push = tiles(3, ticks_per_second);
constexpr Ticks reeling_time{12};

void touch_nearby(World& world, const Player& player) {
  constexpr int reach = max_thing_reach.floor();
  const Vec place = player.place();
  const Cell here = cell_of(place);
  for (int y = here.y - reach; y <= here.y + reach; ++y) {
    for (int x = here.x - reach; x <= here.x + reach; ++x) {
      const Cell cell{x, y};
      if (!world.things.touchable.has(world.grid().thing(cell))) continue;
      const bool stands_on = cell == here && !player.avatar.runner.airborne();
      if (stands_on ||
          (within(place, centre_of(cell), world.thing_at(cell)->reach) && sees_cell(world.grid(), place, cell))) {
        touch_thing(world, cell, player);
      }
    }
  }
}

/// It counts as a new life, so that no client draws the way there, and no rewound bullet hits along it.
void teleport(const World& world, Player& player) {
  const Cell here = cell_of(player.place());
  if (player.avatar.runner.airborne() || std::exchange(player.stood_on, here) == here) return;
  const std::optional<Cell> twin = world.grid().twin_of(here);
  if (!twin) return;
  player.stood_on = *twin;
  player.avatar.runner.place = centre_of(*twin);
  player.life = next_life(player.life);
}

void stand_on(World& world, Vec place, EntityId body) {
  const Cell cell = cell_of(place);
  if (!world.things.acting.has(world.grid().thing(cell))) return;
  Occasion occasion = occasion_of(world, cell, nobody);
  occasion.target = body;
  trigger(world, world.thing_at(cell)->triggers, When::stand, occasion);
}

}  // namespace

void step_contacts(World& world) {
  if (!world.grid().has_things()) return;
  for (Player& player : world.players) {
    if (!player.alive() || player.gliding()) continue;
    teleport(world, player);
    touch_nearby(world, player);
  }
  for_each_on_beat(world, world.players, [&](const Player& player) {
    if (player.alive() && !player.gliding() && !player.avatar.runner.airborne())
      stand_on(world, player.place(), world.id_of(player));
  });
  for_each_on_beat(world, world.enemies, [&](const Enemy& enemy) {
    if (enemy.alive() && !stands_firm(world, enemy)) stand_on(world, enemy.place, world.id_of(enemy));
  });
}

std::optional<Cell> pit_ahead_of(const World& world, const Enemy& enemy) {
  if (enemy.push == Vec{} || within(enemy.push, {}, least_toppling_push)) return std::nullopt;
  if (enemy.afflictions.flung_ticks == 0 && world.now > enemy.hurt_at + reeling_time) return std::nullopt;
  const Cell ahead = cell_of(enemy.place + with_length(enemy.push, widest_hull + tiles(1, 4)));
  const ThingKind* thing = world.thing_at(ahead);
  return thing != nullptr && thing->swallows ? std::optional(ahead) : std::nullopt;
}

}  // namespace gridfire
