#include "client/session/prediction.hpp"

#include <cmath>
#include <utility>

namespace gridfire {
namespace {

/// A larger correction is a teleport, and is not faded.
constexpr double most_faded_tiles = 4;
/// A shot that the server has not fired this long after it was shown is taken never to have been.
constexpr Ticks phantom_after{10};
/// A prediction that is further behind the server than this starts afresh.
constexpr Ticks most_caught_up{10};

}  // namespace

void Prediction::step(const Input& input) {
  tick_ += Ticks{1};
  at(tick_).input = input;
  if (!alive_) return;
  simulate(tick_).for_each_moment(
      [&](When when) { new_moments_.push_back({tick_, when, at(tick_).avatar.runner.place, input.aim, input.lag}); });
}

void Prediction::rewind(Tick tick) { tick_ = std::clamp(tick, confirmed_, tick_); }

Actions Prediction::simulate(Tick tick) {
  Avatar& avatar = at(tick).avatar = at(tick - Ticks{1}).avatar;
  const Actions actions = act(avatar, at(tick).input, bullets_.count(tick), rules_, grid_);
  if (!actions.shot) return actions;
  const OwnShot own{
      .tick = tick, .number = avatar.gunner.shots_fired, .shot = *actions.shot, .lag = at(tick).input.lag};
  bullets_.add(own);
  if (static_cast<std::int8_t>(own.number - shots_shown_) <= 0) return actions;
  shots_shown_ = own.number;
  last_shown_ = tick;
  new_shots_.push_back(own);
  return actions;
}

std::optional<double> Prediction::confirm(Tick tick, const Avatar* avatar, std::uint8_t life) {
  // After a slow frame the server may be ahead. It has then repeated the last input, and so does this.
  while (tick_ < tick && tick - tick_ <= most_caught_up) step(Input(last_input()));
  const bool same_body = alive_ && avatar != nullptr && life == life_ && tick <= tick_;
  if (tick > tick_) {
    const Input held = at(tick_).input;
    tick_ = tick;
    at(tick).input = held;
  }
  confirmed_ = tick;
  alive_ = avatar != nullptr;
  life_ = life;
  bullets_.forget_before(tick);
  if (!same_body) error_ = {};
  if (!alive_) return std::nullopt;

  const std::uint8_t fired = avatar->gunner.shots_fired;
  if (!same_body || tick - last_shown_ > phantom_after) shots_shown_ = fired;
  if (!std::exchange(distrusted_, false) && same_body && at(tick).avatar == *avatar) return 0;

  const Vec was = at(tick_).avatar.runner.place;
  at(tick).avatar = *avatar;
  for (Tick later = tick + Ticks{1}; later <= tick_; later += Ticks{1}) simulate(later);
  if (!same_body) return std::nullopt;
  const Point moved = point_of(was - at(tick_).avatar.runner.place);
  const double distance = std::hypot(moved.x, moved.y);
  error_ = distance < most_faded_tiles ? error_ + moved : Point{};
  return distance;
}

Runner Prediction::runner_at(Tick tick, const Input& input) const {
  if (tick <= tick_) return at(std::max(tick, confirmed_)).avatar.runner;
  Avatar next = at(tick_).avatar;
  act(next, input, {}, rules_, grid_);
  return next.runner;
}

void Prediction::fill(InputPacket& packet) const {
  packet.newest = tick_;
  // The server has no more use for the inputs of ticks that it has played.
  packet.count = saturated<decltype(packet.count)>((tick_ - confirmed_).count());
  for (int i = 0; i < packet.count; ++i) packet.inputs[i] = at(tick_ - Ticks{i}).input;
}

}  // namespace gridfire
