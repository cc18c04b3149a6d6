#include "client/swarm/feel_meter.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "common/rules/movement.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

constexpr double steps_in_a_tile = 1024;
constexpr Duration time_to_confirm = 2s;
/// A runner who is eased round a corner moves along both axes at once. With the rounding of places, that one tick shows
/// as up to 1.51 times its speed.
constexpr double top_speed = 1.6 * run_speed.to_double() * ticks_per_second;
constexpr double top_dash_speed = 1.6 * max_runner_speed.to_double() * ticks_per_second;

double size_of(Point vector) { return std::hypot(vector.x, vector.y); }
bool is_moving(const SeenBody& body) { return size_of(body.velocity) > 1; }

/// Counts another frame of waiting, unless it is over.
void await(std::optional<int>& frames, bool shown, int& most) {
  if (!frames) return;
  most = std::max(most, ++*frames);
  if (shown) frames.reset();
}

}  // namespace

double Feel::correction_p99_tiles() const {
  std::int64_t above = std::reduce(corrections.begin(), corrections.end()) / 100;
  std::size_t size = corrections.size() - 1;
  while (size > 0 && (above -= corrections[size]) >= 0) --size;
  return static_cast<double>(size) / steps_in_a_tile;
}

void FeelMeter::heard(const LinkReport& report) {
  if (std::exchange(snapshots_, report.snapshots) == report.snapshots || !report.correction) return;
  const auto size = static_cast<std::size_t>(std::ceil(*report.correction * steps_in_a_tile));
  ++feel_.corrections[std::min(size, feel_.corrections.size() - 1)];
}

void FeelMeter::drew(const Frame& frame, const Input& input, Instant now) {
  if (frame.map == nullptr) return;
  time_responses(frame, input);
  match_hits(frame, now);
  watch_motion(frame, now);
  last_frame_ = now;
  last_input_ = input;
  last_camera_ = frame.camera;
  last_bodies_ = frame.bodies;
}

void FeelMeter::time_responses(const Frame& frame, const Input& input) {
  if (frame.own.presence != Presence::alive) {
    move_wait_ = shot_wait_ = std::nullopt;
    stood_ = gun_was_ready_ = false;
    return;
  }
  // Only a start from rest, with no wall in the way, shows for certain.
  if (stood_ && input.heading && !last_input_.heading &&
      fits(frame.grid(), {player_radius}, vec_of(last_camera_) + direction(*input.heading) / 8)) {
    move_wait_ = 0;
  }
  stood_ = frame.camera == last_camera_;
  // A player who is stunned, or pulled against a wall, stands still whatever it presses, until the speed that it had
  // towards the wall is spent.
  constexpr Ticks time_to_stop{6};
  const auto own = std::ranges::find(frame.bodies, frame.own.id, &SeenBody::id);
  if (own != frame.bodies.end() && (own->state.is(dashing) || own->state.is(stunned)))
    free_at_ = frame.tick + time_to_stop;
  if (frame.tick < free_at_) move_wait_.reset();
  await(move_wait_, !stood_, feel_.frames_to_move);

  if (gun_was_ready_ && input.presses.fire != last_input_.presses.fire) shot_wait_ = 0;
  gun_was_ready_ = frame.own.gunner.cooldown == Ticks{0} && frame.own.gunner.held == 0;
  const auto own_shot = [](const Cue& cue) { return cue.kind == CueKind::shot && cue.side == Side::own; };
  await(shot_wait_, std::ranges::any_of(frame.cues, own_shot), feel_.frames_to_shot);
}

void FeelMeter::match_hits(const Frame& frame, Instant now) {
  for (const Cue& cue : frame.cues) {
    const Hit hit{now, cue.amount, cue.body, cue.state.kind};
    if (cue.kind == CueKind::hit_marker || cue.kind == CueKind::kill) confirmed_hits_.push_back(hit);
    if (cue.kind != CueKind::body_hit || cue.side != Side::own) continue;
    if (is_moving(*std::ranges::find(frame.bodies, cue.body, &SeenBody::id))) drawn_hits_.push_back(hit);
  }
  std::erase_if(drawn_hits_, [&](const Hit& drawn) {
    if (now - drawn.at < time_to_confirm) return false;
    const auto same = [&](const Hit& hit) { return hit.shot == drawn.shot && hit.victim == drawn.victim; };
    (drawn.kind == BodyKind::enemy ? feel_.enemy_hits : feel_.player_hits)
        .count(std::ranges::any_of(confirmed_hits_, same));
    return true;
  });
  std::erase_if(confirmed_hits_, [&](const Hit& hit) { return now - hit.at > 2 * time_to_confirm; });
}

void FeelMeter::watch_motion(const Frame& frame, Instant now) {
  const double seconds = std::chrono::duration<double>(now - last_frame_).count();
  for (const SeenBody& body : frame.bodies) {
    if (body.state.kind != BodyKind::player || body.side == Side::own) continue;
    const auto before = std::ranges::find(last_bodies_, body.id, &SeenBody::id);
    if (before == last_bodies_.end() || before->state.life != body.state.life) continue;
    if (!is_moving(*before) || !is_moving(body)) continue;
    const double speed = size_of(body.place - before->place) / seconds;
    // Those who are measured all have the same build.
    const double pace = 1 + frame.own.build.stats[Stat::speed] / 100.0;
    const bool dashes = body.state.is(dashing) || before->state.is(dashing);
    feel_.stutters.count(speed == 0 || speed > (dashes ? top_dash_speed : top_speed * pace));
  }
}

}  // namespace gridfire
