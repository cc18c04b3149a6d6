#include "client/swarm/autoplayer.hpp"

#include <utility>

#include "client/session/playfield.hpp"
#include "common/map/ray.hpp"

namespace gridfire {
namespace {

constexpr Ticks terrain_copy_period{30};

}  // namespace

void Autoplayer::receive(Session& session, ByteView datagram, Instant now) {
  session.receive(datagram, now);
  meter_.heard(session.report());
}

void Autoplayer::play(Session& session, Instant now) {
  if (session.playfield() != nullptr) {
    const MatchState& state = session.hud_state().match_state;
    const bool asked = state.match.phase == Phase::waiting || state.wait.what == Awaited::ready;
    if (asked && ready_in_ != state.match.phase) session.send(SetReady{true});
    ready_in_ = asked ? std::optional(state.match.phase) : std::nullopt;
    take_card(session);
    if (style_ == Style::fight) fight(session);
    if (style_ == Style::roam) roam(session, now);
    if (style_ == Style::measure) probe(now);
  }
  session.update(input_, now);
  if (style_ != Style::measure || session.playfield() == nullptr) return;
  const Frame& frame = session.frame();
  meter_.drew(frame, input_, now);
  aim_at_nearest(frame);
}

void Autoplayer::take_card(Session& session) {
  const std::optional<Offer>& offer = session.playfield()->perk_offer();
  const std::optional<int> round = offer ? std::optional(offer->round) : std::nullopt;
  if (std::exchange(round_answered_, round) == round || !offer || offer->cards.empty()) return;
  session.send(TakeCard{offer->round, random_.below(static_cast<int>(offer->cards.size()))});
}

void Autoplayer::fight(const Session& session) {
  const Playfield& field = *session.playfield();
  const Avatar* avatar = field.prediction().avatar();
  if (avatar == nullptr) return;
  if (!pilot_ || pilot_since_ != field.offer().now) pilot_.emplace(Level::hard, random_.next());
  pilot_since_ = field.offer().now;
  const Tick now = field.prediction().tick();
  if (paths_.map != field.shared_map())
    paths_ = {.map = field.shared_map(), .terrain = field.terrain().grid(), .copied_at = now};
  if (abs(now - paths_.copied_at) > terrain_copy_period) {
    paths_.terrain = field.terrain().grid();
    paths_.copied_at = now;
  }
  input_ = pilot_->steer({field.map(),
                          field.offer().rules,
                          session.hud_state().match_state.match,
                          now,
                          field.self(),
                          field.team(),
                          *avatar,
                          field.views().newest()->bodies,
                          {},
                          {},
                          &paths_.terrain},
                         paths_.paths);
}

void Autoplayer::roam(const Session& session, Instant now) {
  if (now >= next_turn_) {
    next_turn_ = now + 1ms * random_.between(200, 1000);
    input_.heading = degrees(45 * random_.below(8));
    spin_ = random_.between(degrees(1).raw, degrees(5).raw);
    spin_ *= random_.percent(50) ? 1 : -1;
  }
  input_.aim = input_.aim + wrap_angle(spin_);
  input_.firing = true;
  const Avatar* avatar = session.playfield()->prediction().avatar();
  if (avatar != nullptr && avatar->gunner.held != 0) press(input_.presses.choose);
}

void Autoplayer::probe(Instant now) {
  if (now >= next_turn_) {
    next_turn_ = now + 1ms * random_.between(200, 1000);
    const Angle heading = degrees(45 * random_.below(8));
    input_.heading = random_.percent(20) ? std::nullopt : std::optional(heading);
  }
  if (now >= next_tap_) {
    next_tap_ = now + 1ms * random_.between(250, 400);
    press(input_.presses.fire);
    if (acrobatic && random_.percent(30)) press(random_.percent(50) ? input_.presses.hop : input_.presses.ability);
  }
}

void Autoplayer::aim_at_nearest(const Frame& frame) {
  const Vec here = vec_of(frame.camera);
  const SeenBody* target = nullptr;
  for (const SeenBody& body : frame.bodies) {
    if (body.side != Side::hostile || !body.state.solid()) continue;
    const bool nearer = target == nullptr || squared(vec_of(body.place) - here) < squared(vec_of(target->place) - here);
    if (nearer && in_sight(frame.grid(), here, vec_of(body.place))) target = &body;
  }
  if (target == nullptr) return;
  // It leads its target, and its hand shakes, so that hits land all across a body and not only in its middle.
  const double seconds = length(vec_of(target->place) - here).to_double() /
                         (frame.rules->weapon(frame.own.gunner.weapon()).speed.to_double() * ticks_per_second);
  input_.aim = angle_of(vec_of(target->place + target->velocity * seconds) - here) + degrees(random_.between(-4, 4));
}

}  // namespace gridfire
