#include "server/sim/effects/effects.hpp"

#include "common/map/ray.hpp"
#include "common/rules/hit.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/afflictions.hpp"
#include "server/sim/effects/props.hpp"
#include "server/sim/effects/reach.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/things/building.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

/// Effects fire nothing while this many bullets fly, which leaves the rest of the room to guns.
constexpr std::size_t crowded_air = 4096;
/// A pull lets go this far from its centre.
constexpr Fixed arms_length = tiles(1);

/// One effect, while it goes off.
class Application {
 public:
  Application(World& world, const PendingEffect& pending)
      : world_(world),
        pending_(pending),
        effect_(pending.effect),
        cause_(pending.occasion.cause),
        centre_(centre_of(effect_, pending.occasion.place, cause_.heading, world.grid())),
        amount_(std::min(effect_.amount + cause_.damage * effect_.share / 100, max_damage)) {}

  void apply() {
    switch (effect_.kind) {
      case EffectKind::blast:
        to_foes([&](const Body& foe) { blast(foe); });
        if (has_area()) blast_things(world_, centre_, effect_.radius, attack_along(cause_.heading));
        return;
      case EffectKind::arc:
        return arc();
      case EffectKind::burn:
        return to_foes([&](const Body& foe) { burn(world_, foe.id, cause_, amount_, effect_.time); });
      case EffectKind::chill:
        return to_foes([&](const Body& foe) { chill(world_, foe.id, effect_.time); });
      case EffectKind::stun:
        return to_foes([&](const Body& foe) { stun(world_, foe.id, effect_.time); });
      case EffectKind::pull:
        return to_foes([&](const Body& foe) { pull(foe); });
      case EffectKind::heal:
        return to_friends([&](EntityId id) { return heal(world_, id, amount_); });
      case EffectKind::shield:
        return to_friends([&](EntityId id) { return add_armour(world_, id, amount_); });
      case EffectKind::refund:
        return to_friends([&](EntityId id) { return refund(world_, id, amount_); });
      case EffectKind::recharge:
        return to_friends([&](EntityId id) { return recharge(world_, id, effect_.time); });
      case EffectKind::dash:
        return dash();
      case EffectKind::reflect:
        return reflect();
      case EffectKind::shoot:
        return shoot();
      case EffectKind::leave:
        return leave();
      case EffectKind::spawn:
        return spawn();
      case EffectKind::build:
        return build_things(world_, effect_, centre_);
      case EffectKind::drop:
        return drop_items(world_, effect_, centre_);
    }
  }

 private:
  [[nodiscard]] bool has_area() const { return effect_.radius > Fixed{}; }
  [[nodiscard]] const Body* body_of(EntityId id) const { return world_.latest_frame().find(id); }

  void show(Vec place, Vec to, Fixed radius) {
    const Spot spot = spot_of(place);
    const EffectSeen seen{effect_.kind, cause_.attacker, cause_.team, spot, spot_of(to), radius.raw >> Spot::shift};
    world_.broadcast_event(spot, seen).team = cause_.team;
  }

  void to_foes(auto harm) {
    const auto is_foe = [&](const Body& body) {
      return effect_.anyone ? body.id != cause_.attacker || cause_.thing != ThingId::none
                            : can_hit(world_.rules, cause_.attacker, cause_.team, body.id, body.state);
    };
    if (has_area()) {
      const Reached foes = bodies_in_reach(world_, centre_, effect_.radius, is_foe);
      if (effect_.kind == EffectKind::blast || !foes.empty()) show(centre_, centre_, effect_.radius);
      for (const Body& foe : foes) harm(foe);
    } else if (const Body* target = body_of(pending_.occasion.target)) {
      if (target->state.life == pending_.target_life && target->state.solid() && is_foe(*target)) harm(Body(*target));
    }
  }

  /// `help` says whether it made a difference.
  void to_friends(auto help) {
    const auto is_friend = [&](const Body& body) {
      return can_help(cause_.attacker, cause_.team, body.id, body.state);
    };
    const auto help_and_show = [&](const Body& body) {
      const Vec place = place_of(body.spot);
      if (help(body.id)) show(place, place, {});
    };
    if (has_area()) {
      for (const Body& body : bodies_in_reach(world_, centre_, effect_.radius, is_friend)) help_and_show(body);
    } else if (const Body* owner = body_of(cause_.attacker); owner != nullptr && is_friend(*owner)) {
      help_and_show(*owner);
    }
  }

  [[nodiscard]] Attack attack_along(Angle heading) const {
    Attack attack = cause_;
    attack.damage = amount_;
    attack.heading = heading;
    attack.knockback = effect_.speed;
    return attack;
  }

  void blast(const Body& foe) {
    const Attack attack = attack_along(cause_.heading);
    if (!has_area()) return hurt(world_, foe.id, attack);
    const Fixed radius = radius_of(foe.state, world_.rules);
    hurt(world_, foe.id, in_blast(attack, effect_.radius, place_of(foe.spot) - centre_, radius));
  }

  /// Lightning jumps from each body to the nearest that it has not touched.
  void arc() {
    BoundedVector<EntityId, max_effect_count + 1> touched{pending_.occasion.target};
    for (Vec from = centre_; std::ssize(touched) <= effect_.count;) {
      const std::optional<Body> next = nearest_foe(world_, cause_, from, effect_.radius, touched);
      if (!next) return;
      const Vec to = place_of(next->spot);
      show(from, to, {});
      hurt(world_, next->id, attack_along(angle_of(to - from)));
      touched.push_back(next->id);
      from = to;
    }
  }

  /// A pull with an area draws foes to its centre, and one without draws the target to the owner.
  void pull(const Body& foe) {
    const Body* owner = body_of(cause_.attacker);
    if (effect_.speed == Fixed{} || (!has_area() && owner == nullptr)) return;
    const Vec way = (has_area() ? centre_ : place_of(owner->spot)) - place_of(foe.spot);
    const Ticks time = std::min(Ticks{(length(way) - arms_length).raw / effect_.speed.raw}, effect_.time);
    if (time > Ticks{0}) drag(world_, foe.id, with_length(way, effect_.speed), time);
  }

  /// A dash that the owner's client foresees has already happened, in `act`.
  void dash() {
    if (pending_.occasion.foreseen || body_of(cause_.attacker) == nullptr) return;
    drag(world_, cause_.attacker, direction(cause_.heading + effect_.turn) * effect_.speed, effect_.time);
  }

  /// Each hostile bullet in reach ends, and one like it flies back for the owner.
  void reflect() {
    show(centre_, centre_, effect_.radius);
    const std::size_t count = world_.bullets.size();
    world_.effect_work += static_cast<int>(count / 128);
    for (std::size_t i = 0; i < count; ++i) {
      Bullet& bullet = world_.bullets[i];
      if (!can_reflect(bullet.flight, centre_, effect_.radius, world_.grid())) continue;
      if (bullet.cause.attacker == cause_.attacker || !opposed(bullet.cause.team, cause_.team)) continue;
      bullet.flight.ticks_left = 0;
      const Boost single{.pellets = static_cast<std::int16_t>(1 - world_.rules.weapon(bullet.weapon).pellets)};
      const Angle back = rounded(bullet.flight.heading + degrees(180), aim_bits);
      release({bullet.weapon, spot_of(bullet.flight.place), back, single}, {.cause = cause_});
    }
  }

  /// A shot with a radius is aimed at the nearest foe within it.
  void shoot() {
    const Occasion& occasion = pending_.occasion;
    Shot shot = shot_of(effect_, occasion.place, cause_.heading, world_.rules, world_.grid());
    if (has_area()) {
      const std::optional<Body> foe = nearest_foe(world_, cause_, centre_, effect_.radius, {&occasion.target, 1});
      if (!foe && pending_.needs_aim) return;
      if (foe) shot.aim = rounded(angle_of(place_of(foe->spot) - centre_) + effect_.turn, aim_bits);
    }
    release(shot, occasion);
  }

  void release(const Shot& shot, const Occasion& occasion) {
    if (world_.bullets.size() >= crowded_air) return;
    world_.effect_work += pellets_of(shot, world_.rules);
    fire_for_effect(world_, shot, occasion);
  }

  /// Several props stand in a row across the heading.
  void leave() {
    const Vec across = direction(cause_.heading + degrees(90)) * world_.rules.props[effect_.what].radius;
    for (int i = 0; i < effect_.count; ++i) {
      const Vec place = short_of_walls(world_.grid(), centre_, centre_ + across * (2 * i + 1 - effect_.count));
      leave_prop(world_, effect_.what, place, cause_);
    }
  }

  void spawn() { call_enemies(world_, effect_.what, effect_.count, centre_, Duty::hunter); }

  World& world_;
  const PendingEffect& pending_;
  const Effect& effect_;
  const Attack& cause_;
  const Vec centre_;
  const int amount_;
};

}  // namespace

void run_effects(World& world) {
  std::vector<PendingEffect>& queue = world.pending_effects;
  std::ptrdiff_t done = 0;
  for (; done < std::ssize(queue) && world.effect_work < effect_work_in_tick; ++world.effect_work) {
    const PendingEffect pending = queue[done++];  // It is a copy, because the queue may grow.
    Application(world, pending).apply();
  }
  queue.erase(queue.begin(), queue.begin() + done);
}

void disown_all(World& world, Player& player) {
  const auto disown = [id = world.id_of(player)](EntityId& owner) { owner = owner == id ? nobody : owner; };
  player.in_flight = {};
  for (Bullet& bullet : world.bullets) disown(bullet.cause.attacker);
  for (Prop& prop : world.props) disown(prop.cause.attacker);
  for (PendingEffect& pending : world.pending_effects) disown(pending.occasion.cause.attacker);
  for (auto& [cell, wear] : world.things.wear) {
    if (wear.broken) disown(wear.broken->attacker);
  }
  for (Player& other : world.players) disown(other.afflictions.burnt_by);
  for (Enemy& enemy : world.enemies) disown(enemy.afflictions.burnt_by);
}

}  // namespace gridfire
