#include "common/protocol/event_codec.hpp"

#include "common/protocol/body_codec.hpp"

namespace gridfire {
namespace {

/// No event takes more bits than this.
constexpr std::size_t largest_event_bits = 256;

/// The fields of each kind of event. They refer to the bodies of the same snapshot, which the reader already has.
template <class Archive>
struct EventFields {
  Archive& archive;
  const View& view;
  Spot eye;
  const Rules& rules;

  /// Sends an id, as a position in the view if the body is there. Returns that body, or null.
  const Body* body_reference(EntityId& id) {
    const Body* body = is_reading<Archive> ? nullptr : view.find(id);
    if (!whether(archive, body != nullptr)) {
      archive(as<WireId>(id));
      return nullptr;
    }
    std::ptrdiff_t position = body != nullptr ? body - view.bodies.data() : 0;
    at_most(archive, position, std::ssize(view.bodies) - 1);
    if constexpr (is_reading<Archive>) {
      if (!archive.ok()) return nullptr;
      body = &view.bodies[position];
      id = body->id;
    }
    return body;
  }

  void operator()(ShotFired& m) {
    const Body* shooter = body_reference(m.shooter);
    const Body base = shooter != nullptr ? *shooter : Body{.spot = eye};
    const WeaponId usual = base.state.kind == BodyKind::enemy
                               ? rules.enemies[base.state.variant].gun().value_or(WeaponId{})
                               : base.state.weapon;
    if (whether(archive, m.shot.weapon != usual)) {
      weapon_field(archive, m.shot.weapon, rules);
    } else {
      m.shot.weapon = usual;
    }
    offset<1>(archive, m.shot.origin, base.spot);
    turned<aim_bits, 5>(archive, m.shot.aim, angle_of_facing(base.facing));
    archive(m.shot.boost, m.effect_of);
    if (m.effect_of && whether(archive, m.spared != nobody)) body_reference(m.spared);
  }

  void operator()(BulletSeen& m) {
    weapon_field(archive, m.weapon, rules);
    archive(m.team);
    offset<8>(archive, m.spot, eye);
    coarse<aim_bits>(archive, m.heading);
    archive(as<WireByte>(m.ticks_left), up_to<max_bounces>(m.bounces_left), m.boost, up_to<Path::lobbed>(m.path));
    if (m.path != Path::straight) archive(as<WireByte>(m.life));
  }

  void operator()(HitLanded& m) {
    body_reference(m.victim);
    archive(as<WireByte>(m.shot_number), bit(m.fatal), as<Count<max_damage, 4>>(m.damage), bit(m.blocked));
  }

  void operator()(HitTaken& m) {
    coarse<hit_direction_bits>(archive, m.from);
    archive(as<Count<max_damage, 3>>(m.damage));
  }

  void operator()(ShotHeard& m) {
    weapon_field(archive, m.weapon, rules);
    coarse<heard_direction_bits>(archive, m.from);
  }

  void operator()(BodyDied& m) {
    archive(as<WireId>(m.body.id));
    whole_body(archive, m.body, eye, rules);
  }

  void operator()(Blast& m) {
    weapon_field(archive, m.weapon, rules);
    offset<8>(archive, m.spot, eye);
    body_reference(m.shooter);
    archive(m.boost, m.team);
  }

  void operator()(EffectSeen& m) {
    archive(up_to<last_effect>(m.kind), m.team, as<Count<max_effect_reach, 4>>(m.reach));
    body_reference(m.owner);
    offset<8>(archive, m.spot, eye);
    offset<0>(archive, m.to, m.spot);
  }

  void operator()(PickedUp& m) { item_fields(archive, m.item, rules); }

  void numbered(NumberedEvent& item, const NumberedEvent* before) {
    if (before == nullptr) {
      archive(up_to<event_numbers - 1>(item.number));
    } else {
      int gap = (item.number - before->number - 1) & (event_numbers - 1);
      archive(as<Count<event_numbers - 1>>(gap));
      item.number = (before->number + 1 + gap) % event_numbers;
    }
    Ticks age = view.tick - item.event.tick;
    archive(as<Count<max_snapshot_age.count(), 1>>(age));
    item.event.tick = view.tick - age;
    choice(archive, item.event.what);
    std::visit(*this, item.event.what);
  }
};

}  // namespace

[[gnu::flatten]] std::size_t write_events(WireWriter& out, Snapshot& snapshot, const Rules& rules, std::size_t room) {
  EventFields<WireWriter> fields{out, snapshot.view, snapshot.eye(), rules};
  std::size_t count = 0;
  while (whether(out, count < snapshot.events.size() && out.bits() + largest_event_bits <= room * 8)) {
    fields.numbered(snapshot.events[count], count == 0 ? nullptr : &snapshot.events[count - 1]);
    ++count;
  }
  return count;
}

void read_events(WireReader& in, Snapshot& snapshot, const Rules& rules) {
  EventFields<WireReader> fields{in, snapshot.view, snapshot.eye(), rules};
  snapshot.events.clear();
  while (whether(in, false)) {
    NumberedEvent item;
    fields.numbered(item, snapshot.events.empty() ? nullptr : &snapshot.events.back());
    snapshot.events.push_back(item);
  }
}

}  // namespace gridfire
