#include "client/session/interpolated_view.hpp"

#include <cmath>

#include "common/core/overloaded.hpp"

namespace gridfire {
namespace {

/// Bounds what gathers while nobody asks for frames.
constexpr std::size_t most_waiting = 512;
constexpr double far_shot_tiles = 12;

template <class Item>
void add_bounded(std::vector<Item>& items, const Item& item) {
  if (items.size() >= most_waiting) items.erase(items.begin(), items.begin() + most_waiting / 2);
  items.push_back(item);
}

Side side_of(EntityId id, Team team, const OwnState& own) {
  if (id != nobody && id == own.id) return Side::own;
  // A spectator takes the side of whom it follows, or else blue's.
  const Team ours = own.presence == Presence::spectating && own.team == Team::none ? Team::blue : own.team;
  return (id != nobody && id == own.watching) || !opposed(ours, team) ? Side::friendly : Side::hostile;
}

const SeenBody* find_seen(const Frame& frame, EntityId id) {
  const auto found = std::ranges::lower_bound(frame.bodies, id, {}, &SeenBody::id);
  return found != frame.bodies.end() && found->id == id ? &*found : nullptr;
}

/// What concerns the player, and what it must dodge, is shown on arrival. The rest waits until its tick is drawn.
bool is_urgent(const Event& event, const Rules& rules) {
  return std::visit(Overloaded{[&](const ShotFired& m) {
                                 return m.effect_of ? m.effect_of == Team::monsters
                                                    : rules.weapon(m.shot.weapon).for_enemies;
                               },
                               [](const BulletSeen& m) { return m.team == Team::monsters; },
                               [](const HitLanded&) { return true; }, [](const HitTaken&) { return true; },
                               [](const PickedUp&) { return true; }, [](const auto&) { return false; }},
                    event.what);
}

}  // namespace

double hop_height_at(GameSpan age) {
  const Ticks whole = std::chrono::floor<Ticks>(age);
  return std::lerp(hop_height(whole).to_double(), hop_height(whole + Ticks{1}).to_double(), (age - whole).count());
}

void InterpolatedView::add(const Event& event) { add_bounded(waiting_, event); }
void InterpolatedView::add(const OwnShot& shot) { add_bounded(own_shots_, shot); }
void InterpolatedView::add(const OwnMoment& moment) { add_bounded(own_moments_, moment); }

void InterpolatedView::compose(const ViewBuffer& views, const FrameTimes& times, const SeenBody* predicted,
                               Frame& frame) {
  views.sample(times.drawn, frame.bodies);
  animate_bodies(times.drawn, predicted, frame);

  play_own(times, frame);
  // After the server has stood still, the drawn time is far ahead of it for a few snapshots. Their events are not
  // stale.
  const GameTime present = std::min<GameTime>(times.drawn, views.newest()->tick);
  std::erase_if(waiting_, [&](const Event& event) {
    if (event.tick > times.drawn && (predicted == nullptr || !is_urgent(event, rules_))) return false;
    if (present - event.tick < max_snapshot_age) play(event, views, times, frame);
    return true;
  });
  tracers_.advance(times, views, frame);
}

void InterpolatedView::animate_bodies(GameTime time, const SeenBody* predicted, Frame& frame) {
  std::vector<SeenBody>& bodies = frame.bodies;
  if (predicted != nullptr) {
    const auto own = std::ranges::lower_bound(bodies, predicted->id, {}, &SeenBody::id);
    *(own != bodies.end() && own->id == predicted->id ? own : bodies.emplace(own)) = *predicted;
  } else if (frame.own.presence == Presence::dead) {
    std::erase_if(bodies, [&](const SeenBody& body) { return body.id == frame.own.id; });
  }

  next_traces_.clear();
  auto old = traces_.begin();
  for (SeenBody& body : bodies) {
    body.side = side_of(body.state.kind == BodyKind::prop ? body.state.owner : body.id, body.state.team, frame.own);
    // Only the player's body is its own, because the camera and the HUD look for that.
    if (body.state.kind == BodyKind::prop && body.side == Side::own) body.side = Side::friendly;
    const auto cue = [&](CueKind kind) {
      frame.cues.push_back({kind, body.place, body.aim, WeaponId{}, body.side, body.id, body.state});
    };
    while (old != traces_.end() && old->id < body.id) ++old;
    const bool known = old != traces_.end() && old->id == body.id && old->state.life == body.state.life;
    const BodyState before = known ? old->state : body.state;
    const auto began = [&](BodyFlag flag) { return body.state.is(flag) && !before.is(flag); };
    if (!known && body.state.is(shielded)) cue(CueKind::spawn);
    if (began(hopping)) cue(CueKind::hop);
    if (before.is(hopping) && !body.state.is(hopping)) cue(CueKind::land);
    if (began(winding_up) && body.state.kind == BodyKind::enemy) cue(CueKind::wind_up);

    const GameTime hop_began = !known || began(hopping) ? time : old->hop_began;
    const GameTime since = !known || began(winding_up) ? time : old->wind_up_began;
    next_traces_.push_back({body.id, body.state, hop_began, since});
    if (body.state.is(hopping) && (predicted == nullptr || body.id != predicted->id)) {
      body.height = hop_height_at(time - hop_began);
    }
    if (body.state.is(winding_up) && body.state.kind == BodyKind::enemy) {
      const EnemyMove* move = move_of(rules_.enemies[body.state.variant], body.state.form);
      body.wind_up = std::min(1.0, (time - since) / std::max(move != nullptr ? move->wind_up : Ticks{0}, Ticks{1}));
    } else if (body.state.is(winding_up)) {
      body.wind_up = std::min(1.0, (time - since) / std::max(warm_up_time(rules_.weapon(body.state.weapon)), Ticks{1}));
    }
  }
  std::swap(traces_, next_traces_);
}

void InterpolatedView::play_own(const FrameTimes& times, Frame& frame) {
  const OwnState& own = frame.own;
  for (const auto& [tick, number, shot, lag] : own_shots_) {
    if (times.own - tick > max_snapshot_age) continue;
    play_shot(shot, tick, {own.id, own.team, Side::own, number, lag}, times, frame);
    tracers_.foresee({tick, When::fire, place_of(shot.origin), shot.aim, lag, number}, shot.weapon, nobody, times,
                     frame);
  }
  own_shots_.clear();
  for (const OwnMoment& moment : own_moments_) {
    if (times.own - moment.tick > max_snapshot_age) continue;
    tracers_.foresee(moment, std::nullopt, nobody, times, frame);
    if (moment.when != When::use) continue;
    frame.cues.push_back({CueKind::ability, point_of(moment.place), moment.aim, WeaponId{}, Side::own, own.id});
  }
  own_moments_.clear();
}

void InterpolatedView::play_shot(const Shot& shot, Tick tick, const Tracers::Source& source, const FrameTimes& times,
                                 Frame& frame) {
  const EntityId gunner = source.from_gun ? source.shooter : nobody;
  const SeenBody* shooter = find_seen(frame, gunner);
  frame.cues.push_back({.kind = CueKind::shot,
                        .place = shooter != nullptr ? shooter->place : point_of(place_of(shot.origin)),
                        .direction = shot.aim,
                        .weapon = shot.weapon,
                        .side = source.side,
                        .body = gunner,
                        .state = shooter != nullptr ? shooter->state : BodyState{},
                        .amount = source.number});
  tracers_.add(shot, tick, source, times, frame);
}

void InterpolatedView::play(const Event& event, const ViewBuffer& views, const FrameTimes& times, Frame& frame) {
  const OwnState& own = frame.own;
  const SeenBody* self = find_seen(frame, own.id);
  const Point here = self != nullptr ? self->place : frame.camera;
  const Overloaded player{
      [&](const ShotFired& m) {
        const Body* shooter = views.newest()->find(m.shooter);
        const SeenBody* seen = find_seen(frame, m.shooter);
        const Team team = m.effect_of                                ? *m.effect_of
                          : rules_.weapon(m.shot.weapon).for_enemies ? Team::monsters
                          : seen != nullptr                          ? seen->state.team
                          : shooter != nullptr                       ? shooter->state.team
                                                                     : Team::none;
        play_shot(m.shot, event.tick,
                  {.shooter = m.shooter,
                   .team = team,
                   .side = side_of(m.shooter, team, own),
                   .from_gun = !m.effect_of,
                   .spared = m.spared},
                  times, frame);
      },
      [&](const BulletSeen& m) { tracers_.add(m, event.tick, side_of(nobody, m.team, own), times); },
      [&](const HitLanded& m) {
        const SeenBody* victim = find_seen(frame, m.victim);
        frame.cues.push_back({.kind = m.fatal ? CueKind::kill : CueKind::hit_marker,
                              .place = victim != nullptr ? victim->place : here,
                              .side = Side::own,
                              .body = m.victim,
                              .state = victim != nullptr ? victim->state : BodyState{},
                              .amount = m.shot_number,
                              .damage = m.blocked ? 0 : m.damage});
      },
      [&](const HitTaken& m) {
        frame.cues.push_back(
            {.kind = CueKind::hurt, .place = here, .direction = m.from, .body = own.id, .amount = m.damage});
      },
      [&](const ShotHeard& m) {
        const Point place = here + point_of(direction(m.from)) * far_shot_tiles;
        frame.cues.push_back({.kind = CueKind::far_shot, .place = place, .direction = m.from, .weapon = m.weapon});
      },
      [&](const BodyDied& m) {
        frame.cues.push_back({CueKind::death, point_of(place_of(m.body.spot)), angle_of_facing(m.body.facing),
                              WeaponId{}, side_of(m.body.id, m.body.state.team, own), m.body.id, m.body.state});
      },
      [&](const Blast& m) {
        // The player's own rockets burst where it sees them end.
        if (m.shooter != nobody && m.shooter == own.id) return;
        frame.cues.push_back({.kind = CueKind::blast,
                              .place = point_of(place_of(m.spot)),
                              .weapon = m.weapon,
                              .side = side_of(m.shooter, m.team, own),
                              .radius = load_of(rules_.weapon(m.weapon), m.boost).splash.to_double()});
      },
      [&](const EffectSeen& m) {
        const Fixed radius{m.reach << Spot::shift};
        const Side side = side_of(m.owner, m.team, own);
        if (m.kind == EffectKind::reflect) tracers_.reflect(m.owner, m.team, place_of(m.spot), radius, event.tick);
        frame.cues.push_back({.kind = CueKind::effect,
                              .place = point_of(place_of(m.spot)),
                              .side = side,
                              .body = m.owner,
                              .effect = m.kind,
                              .radius = radius.to_double(),
                              .to = point_of(place_of(m.to))});
      },
      [&](const PickedUp& m) {
        frame.cues.push_back(
            {.kind = CueKind::pickup, .place = here, .side = Side::own, .body = own.id, .state = pickup_state(m.item)});
      }};
  std::visit(player, event.what);
}

}  // namespace gridfire
