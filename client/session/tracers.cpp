#include "client/session/tracers.hpp"

#include <algorithm>
#include <cmath>

#include "common/rules/hit.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_tracers = 4096;
/// An enemy's bullet is drawn at this many times its real speed until it has caught up with the player's own time.
constexpr double catch_up_speed = 4;
/// The player's own bullets are held back by no more than this.
constexpr GameSpan most_held_back{8};
/// The server has every tick and the client may lack some, so they may differ by this much. A bullet that comes no
/// deeper into a body ends in a puff, and only the server's hit marker says whether it counted.
constexpr Fixed graze = tiles(1, 32);
constexpr double top_of_lob = 2.5;  ///< In tiles.

/// How a drawn body moves in the tick that ends `ahead` of the frame, going by its velocity. The player's own body is
/// taken where it is.
Sweep rough_sweep_of(const SeenBody& body, GameSpan ahead) {
  const Point velocity = body.side == Side::own ? Point{} : body.velocity;
  const auto place = [&](GameSpan after) { return vec_of(body.place + velocity * (after.count() / ticks_per_second)); };
  return {place(ahead - Ticks{1}), place(ahead)};
}

double length_of(const Sweep& sweep) { return length(sweep.to - sweep.from).to_double(); }

}  // namespace

void Tracers::keep(const Flight& flight, WeaponId weapon, Boost boost, Tick tick, const Source& source,
                   const FrameTimes& times, GameSpan held_back) {
  // The bullets of friends leave room for the player's own, and those leave room for the ones that can hurt it.
  const std::size_t quarters = source.side == Side::hostile ? 4 : source.side == Side::own ? 3 : 2;
  if (tracers_.size() >= most_tracers * quarters / 4) return;
  tracers_.push_back({.flight = flight,
                      .last = {flight.place, flight.place},
                      .heading = flight.heading,
                      .tick = tick,
                      .left_gun = tick,
                      .announced = times.own,
                      .held_back = held_back,
                      .weapon = weapon,
                      .load = load_of(rules_.weapon(weapon), boost),
                      .source = source});
}

void Tracers::add(const Shot& shot, Tick tick, const Source& source, const FrameTimes& times, const Frame& frame) {
  const auto is_opponent = [](const SeenBody& body) {
    return body.state.kind == BodyKind::player && body.side == Side::hostile;
  };
  const GameSpan excess = std::min<GameSpan>(source.lag - most_rewind_on_players, most_held_back);
  const GameSpan held_back =
      excess > GameSpan{} && std::ranges::any_of(frame.bodies, is_opponent) ? excess : GameSpan{};
  for (int pellet = 0; pellet < pellets_of(shot, rules_); ++pellet) {
    keep(ballistics_.launch(shot, pellet, rules_, grid_), shot.weapon, shot.boost, tick - Ticks{1}, source, times,
         held_back);
  }
}

void Tracers::add(const BulletSeen& bullet, Tick tick, Side side, const FrameTimes& times) {
  const Flight flight{.place = place_of(bullet.spot),
                      .velocity = direction(bullet.heading) * rules_.weapon(bullet.weapon).speed,
                      .heading = bullet.heading,
                      .ticks_left = bullet.ticks_left,
                      .bounces_left = bullet.bounces_left,
                      .path = bullet.path,
                      .life = std::max(bullet.life, bullet.ticks_left)};
  keep(flight, bullet.weapon, bullet.boost, tick, {.team = bullet.team, .side = side}, times);
}

void Tracers::foresee(const OwnMoment& moment, std::optional<WeaponId> weapon, EntityId struck, const FrameTimes& times,
                      const Frame& frame) {
  const OwnState& own = frame.own;
  const auto visit = [&](const Trigger& trigger) {
    if (!trigger.is_foreseeable() || (trigger.only_if == Condition::missed && struck != nobody)) return;
    const Effect& effect = trigger.effect;
    if (effect.kind == EffectKind::shoot) {
      const Source source{own.id, own.team, Side::own, moment.shot_number, moment.lag, false, struck};
      add(shot_of(effect, moment.place, moment.aim, rules_, grid_), moment.tick, source, times, frame);
    } else if (effect.kind == EffectKind::reflect) {
      reflect(own.id, own.team, centre_of(effect, moment.place, moment.aim, grid_), effect.radius, moment.tick);
    }
  };
  if (weapon) for_each_trigger(rules_.weapon(*weapon).triggers, moment.when, visit);
  for_each_trigger(own.build, rules_, moment.when, visit);
}

void Tracers::reflect(EntityId owner, Team team, Vec centre, Fixed radius, Tick tick) {
  for (Tracer& tracer : tracers_) {
    if (tracer.source.shooter == owner || !opposed(team, tracer.source.team) || tracer.left_gun > tick) continue;
    // Bullets are drawn at different times, so each is taken along its line to where it was as that tick began.
    Flight then = tracer.flight;
    const Ticks gap = std::clamp(tick - Ticks{1} - tracer.tick, -max_snapshot_age, max_snapshot_age);
    then.place += then.velocity * static_cast<int>(gap.count());
    tracer.caught = tracer.caught || can_reflect(then, centre, radius, grid_);
  }
}

GameTime Tracers::time_of(const Tracer& tracer, const FrameTimes& times) {
  if (tracer.source.side == Side::own) {
    // The server keeps the bullet its shot's lag ahead of its targets, so the screen does too. On a link so long that
    // the server will not rewind players that far, the bullet is drawn at half speed until it has lost the excess.
    // What it is then seen to touch is again what it hits.
    const GameSpan age = std::max<GameSpan>(times.drawn + tracer.source.lag - tracer.left_gun, GameSpan{});
    return tracer.left_gun + age - std::min(age / 2, tracer.held_back);
  }
  if (tracer.source.team != Team::monsters) return times.drawn;
  // An enemy's bullet leaves the gun as that is drawn, and is dodged at the player's own time.
  return std::clamp(tracer.left_gun + (times.own - tracer.announced) * catch_up_speed, times.drawn,
                    std::max(times.own, times.drawn));
}

GameTime Tracers::time_of_targets(const Tracer& tracer, BodyKind kind, const FrameTimes& times) {
  if (tracer.source.side != Side::own) return times.drawn + (tracer.tick - time_of(tracer, times));
  const GameTime time = tracer.tick - GameSpan(tracer.source.lag);
  return kind == BodyKind::player ? time + std::min<GameSpan>(tracer.tick - tracer.left_gun, tracer.held_back) : time;
}

Tracers::Contact Tracers::first_struck(const Tracer& tracer, const FrameTimes& times, const ViewBuffer& views) {
  const Weapon& weapon = rules_.weapon(tracer.weapon);
  const Point at = point_of(along(tracer.last, tiles(1, 2)));
  // A body is drawn up to a tick from where it is tested, or more after a slow frame or for a bullet that is held back.
  const double slack = 0.25 * (2 + (abs(tracer.tick - time_of(tracer, times)) + tracer.held_back).count());
  const double near_enough = length_of(tracer.last) / 2 + tracer.load.radius.to_double() + slack;
  Contact first;
  for (const SeenBody* target : targets_.around(at, near_enough)) {
    const SeenBody& body = *target;
    if (body.id == tracer.source.spared) continue;
    if (!can_strike(rules_, weapon, tracer.source.shooter, tracer.source.team, body.id, body.state)) continue;
    const auto struck = std::span(tracer.struck).first(tracer.pierced);
    if (std::ranges::find(struck, body.id) != struck.end()) continue;

    const Fixed reach = tracer.load.radius + radius_of(body.state, rules_);
    const GameTime time = time_of_targets(tracer, body.state.kind, times);
    // Only the player's own hits must match the server's exactly.
    const Sweep path = (tracer.source.side == Side::own ? views.sweep_of(body.id, time) : std::nullopt)
                           .value_or(rough_sweep_of(body, time - times.drawn));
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

void Tracers::fly_on(Tracer& tracer) const {
  tracer.flown = tracer.last.met_wall ? 0 : tracer.flown + length_of(tracer.last);
  if (tracer.last.turned_back) tracer.pierced = 0;
  tracer.heading = tracer.flight.heading;
  tracer.last = ballistics_.fly(tracer.flight, grid_);
  tracer.tick += Ticks{1};
  tracer.tested = false;
}

void Tracers::test(Tracer& tracer, const FrameTimes& times, const ViewBuffer& views, Frame& frame) {
  const Load& load = tracer.load;
  tracer.tested = true;
  const auto cue = [&](CueKind kind, Vec place) -> Cue& {
    return frame.cues.emplace_back(Cue{.kind = kind,
                                       .place = point_of(place),
                                       .direction = tracer.heading,
                                       .weapon = tracer.weapon,
                                       .side = tracer.source.side,
                                       .amount = tracer.source.number});
  };

  EntityId stopper = nobody;
  while (stopper == nobody && tracer.flight.path != Path::lobbed) {
    const auto [body, part, certain] = first_struck(tracer, times, views);
    if (body == nullptr) break;
    Cue& hit = cue(certain ? CueKind::body_hit : CueKind::wall_hit, along(tracer.last, part));
    hit.body = body->id;
    hit.state = body->state;
    tracer.struck[tracer.pierced++] = body->id;
    if (tracer.pierced <= load.pierce) continue;
    stopper = body->id;
    tracer.last = {.from = tracer.last.from, .to = along(tracer.last, part), .onwards = tracer.heading};
    tracer.flight.ticks_left = 0;
  }
  if (tracer.last.met_wall) cue(CueKind::wall_hit, tracer.last.to);
  // The server announces what other people's bullets set off.
  if (tracer.source.side != Side::own) return;
  if (tracer.flight.ended() && load.splash > Fixed{})
    cue(CueKind::blast, tracer.last.to).radius = load.splash.to_double();
  const auto note = [&](When when) {
    moments_.push_back(
        {{tracer.tick, when, tracer.last.to, tracer.last.onwards, tracer.source.lag, tracer.source.number},
         tracer.weapon,
         stopper});
  };
  if (tracer.source.from_gun && tracer.last.met_wall) note(When::wall);
  if (tracer.source.from_gun && tracer.flight.ended()) note(When::end);
}

bool Tracers::advance(Tracer& tracer, const FrameTimes& times, const ViewBuffer& views, Frame& frame) {
  const GameTime time = time_of(tracer, times);
  if (tracer.caught || abs(time - tracer.tick) > max_snapshot_age) return false;
  if (time < tracer.left_gun) return true;
  while (tracer.tick < time) {
    if (!tracer.tested) test(tracer, times, views, frame);
    if (tracer.flight.ended()) return false;
    fly_on(tracer);
  }
  // The tick that is being drawn ends after `time`. An own bullet waits for the snapshot that says where bodies are
  // by then, as a guess could show a hit that the server does not count.
  const bool waits =
      tracer.source.side == Side::own && time_of_targets(tracer, BodyKind::player, times) > views.newest()->tick;
  if (!tracer.tested && !waits) test(tracer, times, views, frame);

  const Flight& flight = tracer.flight;
  const double part = std::max(0.0, 1 - GameSpan(tracer.tick - time).count());
  const double age = std::clamp(1 - (flight.ticks_left + 1 - part) / std::max<int>(flight.life, 1), 0.0, 1.0);
  const bool lobbed = flight.path == Path::lobbed;
  frame.bullets.push_back({.weapon = tracer.weapon,
                           .side = tracer.source.side,
                           .place = blend(point_of(tracer.last.from), point_of(tracer.last.to), part),
                           .heading = tracer.heading,
                           .flown = tracer.flown + length_of(tracer.last) * part,
                           .radius = tracer.load.radius.to_double(),
                           .age = age,
                           .height = lobbed ? 4 * age * (1 - age) * top_of_lob : 0,
                           .landing = lobbed ? point_of(flight.place + flight.velocity * flight.ticks_left) : Point{},
                           .owner = tracer.source.shooter});
  return true;
}

void Tracers::advance(const FrameTimes& times, const ViewBuffer& views, Frame& frame) {
  frame.bullets.clear();
  targets_.rebuild(frame.bodies);
  // The bullets that others set off are flown in the same frame.
  for (std::ptrdiff_t flown = 0; flown < std::ssize(tracers_);) {
    const auto is_over = [&](Tracer& tracer) { return !advance(tracer, times, views, frame); };
    tracers_.erase(std::remove_if(tracers_.begin() + flown, tracers_.end(), is_over), tracers_.end());
    flown = std::ssize(tracers_);
    for (const auto& [moment, weapon, struck] : moments_) foresee(moment, weapon, struck, times, frame);
    moments_.clear();
  }
}

}  // namespace gridfire
