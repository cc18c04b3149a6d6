#include "server/sim/effects/props.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/effects/reach.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed lure_reach = tiles(12);

void trigger_prop(World& world, const Prop& prop, When when, EntityId target = nobody) {
  trigger(world, world.kind_of(prop).triggers, when, {.cause = prop.cause, .place = prop.place, .target = target});
}

void remove_prop(World& world, Prop& prop) {
  prop.present = false;
  if (world.kind_of(prop).lures) std::erase(world.lookups.lures, world.id_of(prop));
  if (world.kind_of(prop).health > 0) --world.lookups.breakable_props;
}

Prop& slot_for_prop(World& world, int kind, EntityId owner) {
  Prop* free = nullptr;
  Prop* oldest = nullptr;
  Prop* oldest_own = nullptr;
  int own = 0;
  const auto keep_older = [](Prop*& kept, Prop& prop) {
    if (kept == nullptr || prop.ends_at < kept->ends_at) kept = &prop;
  };
  for (Prop& prop : world.props) {
    keep_older(prop.present ? oldest : free, prop);
    if (!prop.present || prop.kind != kind || prop.cause.attacker != owner) continue;
    keep_older(oldest_own, prop);
    ++own;
  }
  world.effect_work += static_cast<int>(world.props.size() / 64);
  if (own >= world.rules.props[kind].most) return *oldest_own;
  if (free != nullptr) return *free;
  return world.props.size() < world.prop_slots ? world.props.emplace_back() : *oldest;
}

void step_prop(World& world, Prop& prop) {
  const PropKind& kind = world.kind_of(prop);
  if (world.now >= prop.ends_at) {
    trigger_prop(world, prop, When::end);
    return remove_prop(world, prop);
  }
  trigger_prop(world, prop, When::pulse);
  if (std::ranges::count(kind.triggers, When::touch, &Trigger::when) == 0) return;
  if (const std::optional<Body> foe = nearest_foe(world, prop.cause, prop.place, kind.radius)) {
    trigger_prop(world, prop, When::touch, foe->id);
    remove_prop(world, prop);
  }
}

}  // namespace

void make_room_for_props(World& world) {
  if (world.rules.props.empty()) return;
  world.prop_slots = 48 + 6 * std::min<std::size_t>(world.players.size(), 128);
  world.props.reserve(world.prop_slots);
}

void leave_prop(World& world, int kind, Vec place, const Attack& cause) {
  const PropKind& facts = world.rules.props[kind];
  Prop& prop = slot_for_prop(world, kind, cause.attacker);
  if (prop.present) {
    remove_prop(world, prop);
    amend_frame(world, world.id_of(prop));
  }
  prop = {.place = place,
          .cause = cause,
          .ends_at = world.now + facts.lifetime,
          .health = facts.health,
          .kind = static_cast<std::uint8_t>(kind),
          .life = next_life(prop.life),
          .present = true};
  // What a prop does later begins a chain of its own.
  prop.cause.depth = 0;
  if (facts.lures) world.lookups.lures.push_back(world.id_of(prop));
  if (facts.health == 0) return;
  ++world.lookups.breakable_props;
  world.lookups.widest_body = std::max(world.lookups.widest_body, facts.radius);
}

void clear_props(World& world) {
  for (Prop& prop : world.props) {
    if (prop.present) remove_prop(world, prop);
  }
}

void hurt_prop(World& world, Prop& prop, int damage) {
  prop.health -= damage;
  trigger_prop(world, prop, prop.health > 0 ? When::hurt : When::broken);
  if (prop.health <= 0) remove_prop(world, prop);
}

void step_props(World& world) {
  for_each_on_beat(world, world.props, [&](Prop& prop) {
    if (prop.present) step_prop(world, prop);
  });
}

const Prop* lure_for(const World& world, Vec place) {
  const Prop* nearest = nullptr;
  for (const EntityId id : world.lookups.lures) {
    const Prop& prop = world.prop(id);
    if (prop.cause.team == Team::monsters || !within(prop.place, place, lure_reach)) continue;
    if (nearest == nullptr || squared(prop.place - place) < squared(nearest->place - place)) nearest = &prop;
  }
  return nearest;
}

}  // namespace gridfire
