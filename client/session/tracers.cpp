#include "client/session/tracers.hpp"

#include <algorithm>
#include <cmath>

#include "common/rules/hit.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_tracers = 4096;
/// How many times its real speed an enemy's bullet flies until it has caught up with the player's own time.
constexpr double catch_up_speed = 4;
/// The server has every tick and the client every second one, so they may differ by this much. A bullet that comes no
/// deeper into a body ends in a puff, and only the server's hit marker says whether it counted.
constexpr Fixed graze = tiles(1, 32);

double left_to_right(const SeenBody* body) { return body->place.x; }

double length_of(const Sweep& sweep) { return length(sweep.to - sweep.from).to_double(); }

}  // namespace

void Tracers::keep(const Flight& flight, WeaponId weapon, Tick tick, const Source& source, const FrameTimes& times) {
  if (tracers_.size() >= most_tracers) return;
  tracers_.push_back({.flight = flight,
                      .last = {flight.place, flight.place},
                      .heading = flight.heading,
                      .tick = tick,
                      .left_gun = tick,
                      .announced = times.own,
                      .weapon = weapon,
                      .source = source});
}

void Tracers::add(const Shot& shot, Tick tick, const Source& source, const FrameTimes& times) {
  for (int pellet = 0; pellet < rules_.weapon(shot.weapon).pellets; ++pellet) {
    keep(ballistics_.launch(shot, pellet, rules_, grid_), shot.weapon, tick - Ticks{1}, source, times);
  }
}

void Tracers::add(const BulletSeen& bullet, Tick tick, Side side, const FrameTimes& times) {
  const Flight flight{.place = place_of(bullet.spot),
                      .velocity = direction(bullet.heading) * rules_.weapon(bullet.weapon).speed,
                      .heading = bullet.heading,
                      .ticks_left = bullet.ticks_left,
                      .bounces_left = bullet.bounces_left};
  keep(flight, bullet.weapon, tick, {.team = bullet.team, .side = side}, times);
}

GameTime Tracers::time_of(const Tracer& tracer, const FrameTimes& times) {
  if (tracer.source.side == Side::own) return times.own;
  if (tracer.source.team != Team::monsters) return times.drawn;
  return std::clamp(tracer.left_gun + (times.own - tracer.announced) * catch_up_speed, times.drawn,
                    std::max(times.own, times.drawn));
}

Tracers::Contact Tracers::first_struck(const Tracer& tracer, const FrameTimes& times, const ViewBuffer& views) const {
  const Weapon& weapon = rules_.weapon(tracer.weapon);
  const Point at = point_of(along(tracer.last, tiles(1, 2)));
  // A body is drawn up to a tick from where it is tested, or more after a slow frame.
  const double slack = 0.25 * (2 + std::abs(GameSpan(tracer.tick - time_of(tracer, times)).count()));
  const double near_player = (weapon.speed / 2 + weapon.radius + player_radius).to_double() + slack;
  const double near_enemy = near_player + (max_body_radius - player_radius).to_double();
  // The bodies on the screen when this tick of the bullet is.
  const GameTime time = times.drawn + (tracer.tick - time_of(tracer, times));
  Contact first;
  auto target = std::ranges::lower_bound(targets_, at.x - near_enemy, {}, left_to_right);
  for (; target != targets_.end() && left_to_right(*target) <= at.x + near_enemy; ++target) {
    const SeenBody& body = **target;
    const double gap = std::max(std::abs(body.place.x - at.x), std::abs(body.place.y - at.y));
    if (gap > (body.state.kind == BodyKind::enemy ? near_enemy : near_player)) continue;
    if (!can_hit(rules_, tracer.source.shooter, tracer.source.team, body.id, body.state)) continue;
    const auto struck = std::span(tracer.struck).first(tracer.pierced);
    if (std::ranges::find(struck, body.id) != struck.end()) continue;

    const auto place = [&](GameTime when) {
      if (body.side == Side::own) return vec_of(body.place);
      // Only the player's own hits must match the server's exactly.
      if (tracer.source.side == Side::own) return vec_of(views.place_at(body.id, when).value_or(body.place));
      return vec_of(body.place + body.velocity * (GameSpan(when - times.drawn).count() / ticks_per_second));
    };
    const Fixed reach = weapon.radius + radius_of(body.state, rules_);
    const Sweep path{place(time - Ticks{1}), place(time)};
    const std::optional<Fixed> part = strike(tracer.last, path, reach, grid_);
    // Of two that are struck at once, the server takes the lower id.
    if (!part || *part > first.part || (*part == first.part && body.id > first.body->id)) continue;
    const auto onwards = [](const Sweep& sweep) {
      return Sweep{sweep.from, along(sweep, tiles(sweep.met_wall ? 1 : 2))};
    };
    first = {&body, *part, strike(onwards(tracer.last), onwards(path), reach - graze, grid_).has_value()};
  }
  return first;
}

void Tracers::step(Tracer& tracer, const FrameTimes& times, const ViewBuffer& views, Frame& frame) const {
  const Weapon& weapon = rules_.weapon(tracer.weapon);
  tracer.flown = tracer.last.met_wall ? 0 : tracer.flown + length_of(tracer.last);
  tracer.heading = tracer.flight.heading;
  tracer.last = ballistics_.fly(tracer.flight, grid_);
  tracer.tick += Ticks{1};
  const auto cue = [&](CueKind kind, Vec place) -> Cue& {
    return frame.cues.emplace_back(Cue{.kind = kind,
                                       .place = point_of(place),
                                       .direction = tracer.heading,
                                       .weapon = tracer.weapon,
                                       .side = tracer.source.side,
                                       .amount = tracer.source.number});
  };

  while (tracer.pierced <= weapon.pierce) {
    const auto [body, part, certain] = first_struck(tracer, times, views);
    if (body == nullptr) break;
    Cue& hit = cue(certain ? CueKind::body_hit : CueKind::wall_hit, along(tracer.last, part));
    hit.body = body->id;
    hit.state = body->state;
    tracer.struck[tracer.pierced++] = body->id;
    if (tracer.pierced <= weapon.pierce) continue;
    tracer.last = {tracer.last.from, along(tracer.last, part)};
    tracer.flight.ticks_left = 0;
  }
  if (tracer.last.met_wall) cue(CueKind::wall_hit, tracer.last.to);
  // The server tells of other people's blasts.
  if (tracer.flight.ended() && weapon.splash > Fixed{} && tracer.source.side == Side::own) {
    cue(CueKind::blast, tracer.last.to);
  }
}

void Tracers::advance(const FrameTimes& times, const ViewBuffer& views, Frame& frame) {
  frame.bullets.clear();
  targets_.clear();
  for (const SeenBody& body : frame.bodies) {
    if (body.state.solid()) targets_.push_back(&body);
  }
  std::ranges::sort(targets_, {}, left_to_right);
  std::erase_if(tracers_, [&](Tracer& tracer) {
    const GameTime time = time_of(tracer, times);
    if (abs(time - tracer.tick) > max_snapshot_age) return true;
    if (time < tracer.left_gun) return false;
    while (tracer.tick < time && !tracer.flight.ended()) step(tracer, times, views, frame);
    if (tracer.tick < time) return true;
    const double part = std::max(0.0, 1 - GameSpan(tracer.tick - time).count());
    frame.bullets.push_back({.weapon = tracer.weapon,
                             .side = tracer.source.side,
                             .place = blend(point_of(tracer.last.from), point_of(tracer.last.to), part),
                             .heading = tracer.heading,
                             .flown = tracer.flown + length_of(tracer.last) * part});
    return false;
  });
}

}  // namespace gridfire
