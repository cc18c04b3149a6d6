#include "client/scene/effects.hpp"

#include <algorithm>

#include "client/scene/scene_view.hpp"

namespace gridfire {
namespace {

constexpr float trail_seconds = 0.03F;
constexpr float shake_fall_per_second = 1.1F;

Particle streak(Point place, std::uint32_t colour, float size) {
  return {.sprite = Sprite::tracer,
          .place = place,
          .size = size,
          .final_size = size / 3,
          .colour = colour,
          .seconds = 0.24F};
}

}  // namespace

Particle Effects::puff(Point place, float size, float opacity) const {
  return {.sprite = Sprite::smoke,
          .place = place,
          .size = size / 2,
          .final_size = size,
          .colour = dust_,
          .opacity = opacity,
          .seconds = 0.4F};
}

float Effects::roll(float low, float high) {
  return low + (high - low) * static_cast<float>(random_.below(1024)) / 1024;
}

void Effects::add(Particles& particles, Particle particle) const {
  particle.opacity *= strength_;
  particles.add(particle);
}

std::uint32_t Effects::colour_of_body(const Cue& cue) const {
  if (cue.state.kind == BodyKind::prop) return looks_->prop(cue.state).colour;
  return cue.state.kind == BodyKind::enemy ? looks_->enemy(cue.state).colour : colour_of(cue.side);
}

void Effects::spray(Particles& particles, Particle particle, const Spray& how) {
  const float seconds = particle.seconds;
  for (int index = 0; index < how.count; ++index) {
    // Each has its own share of the fan, so that a few do not bunch.
    const float share = (static_cast<float>(index) + roll(0, 1)) / static_cast<float>(how.count);
    particle.facing = turned(facing_at(how.spread * (2 * share - 1)), how.along);
    particle.travel = particle.facing * (how.reach * roll(0.45F, 1));
    particle.seconds = seconds * roll(0.7F, 1.2F);
    add(particles, particle);
  }
}

void Effects::advance(const Frame& frame, const ThingLayer& things, float seconds, bool flashes) {
  flashes_ = flashes;
  for (Particles* particles : {&marks_, &corpses_, &debris_, &litter_, &air_}) particles->advance(seconds);
  shake_tiles_ = std::max(0.F, shake_tiles_ - seconds * shake_fall_per_second);
  blasts_ = std::max(0.F, blasts_ - seconds * 5);
  for (const Cue& cue : frame.cues) start(cue, frame);
  for (const SeenEdit& edit : frame.edits) {
    if (is_seen(frame, edit)) start_edit(edit, things);
  }
  if (seconds > 0) shake_ = any_way() * shake_tiles_;
  until_trails_ -= seconds;
  if (until_trails_ < 0) {
    until_trails_ = std::max(0.F, until_trails_ + trail_seconds);
    leave_trails(frame);
  }
}

void Effects::paint_ground(const Painter& painter) const {
  for (const Particles* flat : {&marks_, &corpses_, &debris_}) flat->paint(painter, &Painter::decal);
  litter_.paint(painter, &Painter::thing);
}

void Effects::start(const Cue& cue, const Frame& frame) {
  const Rules& rules = *frame.rules;
  const Offset away = offset_of(cue.place - frame.camera);
  distance_ = std::hypot(away.x, away.y);
  strength_ = cue.kind == CueKind::death ? 1 : strength_of(cue.side);
  switch (cue.kind) {
    case CueKind::shot:
      return start_shot(cue);
    case CueKind::wall_hit:
      add(air_, puff(cue.place, 0.55F, 0.5F));
      return spray(air_, streak(cue.place, looks_->gun(cue.weapon).colour, 0.4F),
                   {.count = 3, .along = -facing_along(cue.direction), .spread = 1.2F, .reach = 0.9F});
    case CueKind::body_hit:
      return start_hit(cue, looks_->gun(cue.weapon).colour);
    case CueKind::death:
      return start_death(cue, rules);
    case CueKind::blast:
      return start_blast(cue.place, static_cast<float>(cue.radius));
    case CueKind::effect:
      return start_effect(cue);
    case CueKind::ability:
      return start_ripple(cue.place, palette::own, 0.5F, 1.4F);
    case CueKind::pickup:
      return start_sparkle(cue.place, cue.state.item().kind == PickupKind::health ? palette::health : palette::gold);
    case CueKind::hop:
    case CueKind::land:
      return spray(litter_, puff(cue.place, 0.5F, 0.5F), {.count = 6, .reach = 0.8F});
    case CueKind::spawn:
      return start_spawn(cue, rules);
    default:
      return;
  }
}

void Effects::start_sparkle(Point place, std::uint32_t colour) {
  start_ripple(place, colour, 0.3F, 1);
  spray(air_,
        {.sprite = Sprite::spark, .place = place, .size = 0.5F, .final_size = 0.2F, .colour = colour, .seconds = 0.5F},
        {.count = 7, .reach = 1.3F});
}

void Effects::start_spawn(const Cue& cue, const Rules& rules) {
  const std::uint32_t colour = colour_of_body(cue);
  const float size = static_cast<float>(radius_of(cue.state, rules).to_double()) * 3;
  start_flare(cue.place, colour, 2.4F * size, 0.35F);
  start_ripple(cue.place, colour, 1.3F * size, 0.3F);
  if (cue.state.kind != BodyKind::enemy || !rules.enemies[cue.state.variant].boss) return;
  // A boss lands, and cracks the ground.
  shake_tiles_ = 0.5F;
  start_mark(Sprite::scorch, cue.place, size, palette::ink);
  start_ripple(cue.place, palette::white, size / 2, 3 * size);
  spray(litter_, puff(cue.place, size * 0.6F, 0.7F), {.count = 16, .reach = 1.8F * size});
}

void Effects::start_shot(const Cue& cue) {
  if (cue.body == nobody) return;
  const GunLook& gun = looks_->gun(cue.weapon);
  if (cue.side == Side::own) shake_tiles_ = std::max(shake_tiles_, gun.shake);
  const Offset aim = facing_along(cue.direction);
  if (gun.shake > 0.04F) {
    spray(air_, puff(cue.place + aim * gun.muzzle, 0.7F, 0.4F),
          {.count = 3, .along = aim, .spread = 0.6F, .reach = 1.1F});
  }
  if (gun.handling != Handling::ejects) return;
  const Particle casing{.sprite = Sprite::shard,
                        .place = cue.place + aim * 0.45F,
                        .size = 0.45F,
                        .final_size = 0.38F,
                        .colour = palette::gold,
                        .seconds = 1.5F,
                        .settles = 0.35F,
                        .turn = 6,
                        .arc = 0.25F};
  spray(litter_, casing, {.count = 1, .along = {-aim.y, aim.x}, .spread = 0.5F, .reach = 1.1F});
}

void Effects::start_hit(const Cue& cue, std::uint32_t colour) {
  const Offset along = facing_along(cue.direction);
  if (cue.side == Side::friendly || !flashes_)
    return spray(air_, streak(cue.place, colour, 0.5F), {1, along, 0.9F, 1.3F});
  add(air_, {.sprite = Sprite::spark,
             .place = cue.place,
             .facing = any_way(),
             .size = 1.1F,
             .final_size = 0.5F,
             .seconds = 0.12F});
  spray(air_, streak(cue.place, colour, 0.5F), {.count = 4, .along = along, .spread = 0.9F, .reach = 1.3F});
}

void Effects::start_death(const Cue& cue, const Rules& rules) {
  const std::uint32_t colour = colour_of_body(cue);
  const float size = static_cast<float>(radius_of(cue.state, rules).to_double()) * 3.5F;
  if (cue.state.kind == BodyKind::prop)
    return spray(air_, streak(cue.place, colour, 0.5F), {.count = 6, .reach = 1.2F});
  if (cue.state.kind == BodyKind::enemy) {
    const EnemyLook& look = looks_->enemy(cue.state);
    const bool boss = rules.enemies[cue.state.variant].boss;
    start_corpse(cue, look.sprite, size / 3.5F / look.radius, boss ? 30 : 7);
    if (boss) blasts_ = 0;
    for (int blast = boss ? 3 : 0; blast > 0; --blast) start_blast(cue.place + any_way() * (size / 3), size);
  }
  // Marks are dull, so that they are never taken for something alive.
  const std::uint32_t stain = ((colour >> 2) & 0x3f3f3f) + 0x0c0c14;
  start_mark(Sprite::splat, cue.place, size * roll(0.8F, 1.1F), stain);
  start_debris(cue.place, ((colour >> 1) & 0x7f7f7f) + ((colour >> 2) & 0x3f3f3f), 5, 0.75F, 1);
  spray(air_, puff(cue.place, 0.9F * size, 0.65F), {.count = 5, .reach = 0.7F * size});
  start_flare(cue.place, colour, 2.8F * size, 0.2F);
  start_ripple(cue.place, colour, 0.3F * size, size);
  if (cue.state.kind == BodyKind::player) {
    start_corpse(cue, Sprite::downed, player_scale, 7);
    add(air_, {.sprite = Sprite::skull,
               .place = cue.place,
               .travel = {0, -0.9F},
               .size = 0.4F,
               .final_size = 0.72F,
               .colour = colour,
               .seconds = 1.1F});
  }
}

void Effects::start_blast(Point place, float radius) {
  constexpr float most_blasts = 3;
  start_ripple(place, 0xffe2a8, radius * 0.5F, radius * 1.05F);
  start_flare(place, 0xff8a24, radius * (blasts_ < most_blasts ? 3.2F : 1.6F), 0.25F);
  if (blasts_ >= most_blasts) return;
  ++blasts_;
  shake_tiles_ = std::max(shake_tiles_, strength_ * (std::min(0.26F, 0.1F * radius) - 0.02F * distance_));
  start_mark(Sprite::scorch, place, radius * 0.6F, palette::ink);
  spray(air_,
        {.sprite = Sprite::smoke,
         .place = place,
         .size = radius * 0.35F,
         .final_size = radius * 0.8F,
         .colour = 0x353945,
         .opacity = 0.6F,
         .seconds = 0.75F},
        {.count = 7, .reach = radius * 0.7F});
  spray(air_, streak(place, palette::gold, 1.2F), {.count = 10, .reach = radius * 1.7F});
  // The fire swells, and then burns down inside its smoke.
  spray(air_,
        {.sprite = Sprite::fireball,
         .place = place,
         .size = radius * 0.16F,
         .final_size = radius * 0.36F,
         .seconds = 0.3F,
         .shrinks = true},
        {.count = 5, .reach = radius * 0.62F});
  add(air_, {.sprite = Sprite::fireball,
             .place = place,
             .facing = any_way(),
             .size = radius * 0.35F,
             .final_size = radius * 0.52F,
             .seconds = 0.3F,
             .shrinks = true});
}

void Effects::start_mark(Sprite sprite, Point place, float size, std::uint32_t colour) {
  if (ground_->at(cell_of(vec_of(place))) == Ground::water) return;
  marks_.add({.sprite = sprite,
              .place = place,
              .facing = any_way(),
              .size = size,
              .final_size = size,
              .colour = colour,
              .opacity = 0.45F,
              .seconds = 25});
}

void Effects::start_flare(Point place, std::uint32_t colour, float size, float seconds) {
  if (!flashes_) return;
  add(air_, {.sprite = Sprite::glow,
             .place = place,
             .size = 0.75F * size,
             .final_size = 0.75F * size,
             .colour = colour,
             .opacity = 0.5F,
             .seconds = seconds,
             .glows = true,
             .shines = std::min(size, 8.F)});
}

/// Starts a wave whose radius goes from one length to another.
void Effects::start_ripple(Point place, std::uint32_t colour, float from, float to) {
  const float drawn_radius = sprite_bounds(Sprite::shockwave).width / 2;
  add(air_, {.sprite = Sprite::shockwave,
             .place = place,
             .size = from / drawn_radius,
             .final_size = to / drawn_radius,
             .colour = colour,
             .opacity = 0.8F,
             .seconds = 0.28F,
             .glows = true});
}

void Effects::leave_trails(const Frame& frame) {
  for (const SeenBullet& bullet : frame.bullets) {
    if (looks_->gun(bullet.weapon).motion != ShotMotion::smokes) continue;
    strength_ = strength_of(bullet.side);
    const Offset tail = facing_along(bullet.heading) * -0.4F - Offset(0, static_cast<float>(bullet.height));
    spray(air_, puff(bullet.place + tail, 0.7F, 0.55F), {.count = 1, .reach = 0.25F});
  }
  strength_ = 1;
  for (const SeenBody& body : frame.bodies) {
    const bool fast = body.state.is(acting) && std::hypot(body.velocity.x, body.velocity.y) > 6;
    if (fast || body.state.is(dashing) || body.state.is(buried))
      spray(litter_, puff(body.place, 0.7F, 0.4F), {.count = 1, .reach = 0.6F});
  }
}

}  // namespace gridfire
