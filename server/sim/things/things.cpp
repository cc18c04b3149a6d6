#include "server/sim/things/things.hpp"

#include "common/map/ray.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/triggers.hpp"

namespace gridfire {
namespace {

/// A thing that another's blast breaks lasts this much longer, so a chain ripples, and is spread over ticks.
constexpr Ticks chain_delay{5};
constexpr int most_timers_in_tick = 128;
constexpr Ticks retry_delay = 1s;
/// A body's centre this near a cell's may overlap it, given a tick of running since the last history frame.
constexpr Fixed crowding_reach = tiles(3, 2);

void schedule(ThingState& things, Cell cell, Tick due) {
  things.timers.erase({std::exchange(things.wear[cell].due, due), cell});
  things.timers.emplace(due, cell);
}

/// Forgets the last thing's damage, and starts the new one's time, or else the wait for the map's own to return.
void renew(World& world, Cell cell) {
  ThingState& things = world.things;
  if (const auto worn = things.wear.extract(cell)) things.timers.erase({worn.mapped().due, cell});
  const ThingKind* kind = world.thing_at(cell);
  const ThingKind* original = world.rules.find(things.terrain.original(cell));
  if (kind != nullptr && kind->lifetime > Ticks{0}) {
    schedule(things, cell, world.now + kind->lifetime);
  } else if (original != nullptr && original != kind && original->returns > Ticks{0} && world.traits.things_return) {
    schedule(things, cell, world.now + original->returns);
  }
}

void change(World& world, Cell cell, ThingId thing, ThingMoment moment, EntityId by = nobody) {
  ThingState& things = world.things;
  const ThingId was = things.terrain.set(cell, thing);
  renew(world, cell);
  if (was == thing) return;
  if (thing == things.terrain.original(cell)) {
    things.altered.erase(cell);
  } else {
    things.altered[cell] = thing;
  }
  things.changes.push_back({{world.now, cell, thing}, was, moment, by});
  world.lookups.chase_fields.follow(cell);
}

bool would_block(const World& world, Cell cell, ThingId thing) {
  const ThingKind* kind = world.rules.find(thing);
  const Ground ground = kind != nullptr ? kind->ground : world.map->grid.at(cell);
  if (!stops_feet(ground) || stops_feet(world.grid().at(cell))) return false;
  if (std::binary_search(world.things.marked.begin(), world.things.marked.end(), cell)) return true;
  const HistoryFrame* frame = world.history.at(world.now);
  if (frame == nullptr) frame = world.history.at(world.now - Ticks{1});
  if (frame == nullptr) return false;
  bool crowded = false;
  frame->index.for_each_in(area_around(centre_of(cell), {crowding_reach, crowding_reach}),
                           [&](SpatialIndex::Entry) { crowded = true; });
  return crowded;
}

void send_signal(World& world, Cell cell, Signals signals) {
  const std::string_view link = link_at(*world.map, cell);
  const auto others = world.things.links.find(link);
  if (signals == Signals::never || others == world.things.links.end()) return;
  const auto is_awaited = [&](Cell other) {
    const ThingKind* kind = world.thing_at(other);
    return kind != nullptr && kind->signals == Signals::together;
  };
  if (signals == Signals::alone || std::ranges::none_of(others->second, is_awaited)) signal_link(world, link);
}

/// The thing becomes `next`, and then has its effects, so that it does not stand in the way of its own blast.
void use_up(World& world, Cell cell, ThingId next, ThingMoment moment, const Occasion& occasion) {
  const ThingKind& kind = *world.thing_at(cell);
  change(world, cell, next, moment, occasion.cause.attacker);
  const When when = moment == ThingMoment::broken  ? When::broken
                    : moment == ThingMoment::touch ? When::touch
                                                   : When::end;
  trigger(world, kind.triggers, when, occasion);
  if (moment != ThingMoment::end) send_signal(world, cell, kind.signals);
}

void break_thing(World& world, Cell cell, const Attack& attack) {
  if (world.counts()) ++world.tally.things_broken;
  Occasion occasion = occasion_of(world, cell, attack.attacker);
  occasion.cause.heading = attack.heading;
  use_up(world, cell, world.thing_at(cell)->after_breaking, ThingMoment::broken, occasion);
}

void run_timer(World& world, Cell cell) {
  ThingState& things = world.things;
  if (const std::optional<Attack> attack = things.wear[cell].broken) return break_thing(world, cell, *attack);
  const ThingKind* kind = world.thing_at(cell);
  const bool ends = kind != nullptr && kind->lifetime > Ticks{0};
  const ThingId next = ends ? kind->after_time : things.terrain.original(cell);
  if (would_block(world, cell, next)) return schedule(things, cell, world.now + retry_delay);
  if (ends) return use_up(world, cell, next, ThingMoment::end, occasion_of(world, cell, nobody));
  change(world, cell, next, ThingMoment::set);
}

}  // namespace

void lay_out_things(World& world) {
  ThingState& things = world.things;
  things.terrain = Terrain(*world.map, world.rules.things);
  for (std::size_t i = 0; i < world.rules.things.size(); ++i) {
    const ThingKind& kind = world.rules.things[i];
    if (kind.after_touch) things.touchable.add(thing_at(i));
    if (std::ranges::count(kind.triggers, When::stand, &Trigger::when) > 0) things.acting.add(thing_at(i));
  }
  for (const Marker& marker : world.map->markers) things.marked.push_back(marker.cell);
  std::sort(things.marked.begin(), things.marked.end());
  world.grid().for_each_thing([&](Cell cell, ThingId thing) {
    const ThingKind& kind = world.rules.thing(thing);
    if (kind.is_linked()) things.links[std::string(link_at(*world.map, cell))].push_back(cell);
    if (kind.lifetime > Ticks{0}) renew(world, cell);
  });
}

void restore_things(World& world) {
  std::vector<Cell> cells;
  cells.reserve(world.things.altered.size() + world.things.wear.size());
  for (const auto& [cell, thing] : world.things.altered) cells.push_back(cell);
  for (const auto& [cell, wear] : world.things.wear) cells.push_back(cell);
  for (const Cell cell : cells) change(world, cell, world.things.terrain.original(cell), ThingMoment::set);
}

bool set_thing(World& world, Cell cell, ThingId thing) {
  if (!world.things.terrain.accepts({.cell = cell, .thing = thing}) || would_block(world, cell, thing)) return false;
  change(world, cell, thing, ThingMoment::set);
  return true;
}

void signal_link(World& world, std::string_view link) {
  const auto found = world.things.links.find(link);
  if (found == world.things.links.end()) return;
  for (const Cell cell : found->second) {
    const ThingKind* kind = world.thing_at(cell);
    if (kind != nullptr && kind->after_signal) change(world, cell, *kind->after_signal, ThingMoment::signal);
  }
}

void touch_thing(World& world, Cell cell, const Player& player) {
  const ThingKind* kind = world.thing_at(cell);
  if (kind == nullptr || !kind->after_touch) return;
  Occasion occasion = occasion_of(world, cell, world.id_of(player));
  occasion.target = world.id_of(player);
  use_up(world, cell, *kind->after_touch, ThingMoment::touch, occasion);
}

void hurt_thing(World& world, Cell cell, const Attack& attack) {
  const ThingKind* kind = world.thing_at(cell);
  if (kind == nullptr || kind->health == 0 || attack.damage <= 0) return;
  ThingWear& wear = world.things.wear[cell];
  if (wear.broken) return;
  wear.damage += raised(attack.damage, attack.power);
  if (wear.damage < kind->health) return;
  if (attack.thing == ThingId::none) return break_thing(world, cell, attack);
  wear.broken = attack;
  schedule(world.things, cell, world.now + chain_delay);
}

void blast_things(World& world, Vec centre, Fixed radius, const Attack& attack) {
  if (!world.grid().has_things()) return;
  constexpr Fixed girth = tiles(1, 2);
  const Cell first = cell_of(centre - Vec{radius, radius});
  const Cell last = cell_of(centre + Vec{radius, radius});
  // All are found before any breaks, or else a blast would go through a row of crates in one direction only.
  BoundedVector<Cell, 64> reached;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const ThingKind* kind = world.thing_at({x, y});
      if (kind == nullptr || kind->health == 0 || !within(centre_of({x, y}), centre, radius + girth)) continue;
      if (sees_cell(world.grid(), centre, {x, y})) reached.try_push_back({x, y});
    }
  }
  world.effect_work += (last.x - first.x) * (last.y - first.y) / 32 + static_cast<int>(reached.size()) / 4;
  for (const Cell cell : reached) hurt_thing(world, cell, in_blast(attack, radius, centre_of(cell) - centre, girth));
}

void step_timers(World& world) {
  const auto& timers = world.things.timers;
  for (int done = 0; done < most_timers_in_tick && !timers.empty() && timers.begin()->first <= world.now; ++done) {
    run_timer(world, timers.begin()->second);
  }
}

Occasion occasion_of(const World& world, Cell cell, EntityId by) {
  const bool credited = world.is_player(by) && world.player(by).presence != Presence::absent;
  return {.cause = {.attacker = credited ? by : nobody,
                    .team = credited ? world.player(by).team : Team::none,
                    .heading = world.thing_at(cell)->heading,
                    .thing = world.grid().thing(cell)},
          .place = centre_of(cell)};
}

}  // namespace gridfire
