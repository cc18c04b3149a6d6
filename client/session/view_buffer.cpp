#include "client/session/view_buffer.hpp"

#include <cmath>

namespace gridfire {
namespace {

constexpr GameSpan most_extrapolation = 100ms;

}  // namespace

void ViewBuffer::store(const View& view) {
  if (view.tick <= newest_ - length) return;
  views_[static_cast<std::size_t>(number_of(view.tick)) % views_.size()] = view;
  newest_ = std::max(newest_, view.tick);
}

const View* ViewBuffer::at(Tick tick) const {
  const View& view = views_[static_cast<std::size_t>(number_of(tick)) % views_.size()];
  return view.tick == tick ? &view : nullptr;
}

const View* ViewBuffer::search(Tick tick, Ticks step) const {
  for (; tick <= newest_ && tick > newest_ - length; tick += step) {
    if (const View* view = at(tick)) return view;
  }
  return nullptr;
}

ViewBuffer::Bracket ViewBuffer::bracket(GameTime time) const {
  const Tick tick = std::clamp(tick_before(time), newest_ - length, newest_);
  const View* before = search(tick, Ticks{-1});
  const View* after = search(tick + Ticks{1}, Ticks{1});
  if (before == nullptr) return {.shown = after};
  const View* other = after != nullptr ? after : search(before->tick - Ticks{1}, Ticks{-1});
  if (other == nullptr) return {.shown = before};
  const GameSpan since = std::min(time, newest_ + most_extrapolation) - before->tick;
  return {.shown = before, .other = other, .part = since / (other->tick - before->tick)};
}

SeenBody ViewBuffer::Bracket::blend(const Body& body, const Body* partner) const {
  SeenBody seen{
      .id = body.id, .state = body.state, .place = point_of(place_of(body.spot)), .aim = angle_of_facing(body.facing)};
  if (partner == nullptr || partner->state.life != body.state.life) return seen;
  const Point way = point_of(place_of(partner->spot)) - seen.place;
  seen.place = seen.place + way * part;
  seen.velocity = way * (ticks_per_second / static_cast<double>((other->tick - shown->tick).count()));
  const int turn = (angle_of_facing(partner->facing) - seen.aim).signed_raw();
  seen.aim = seen.aim + wrap_angle(std::lround(turn * std::max(part, 0.0)));
  return seen;
}

void ViewBuffer::sample(GameTime time, std::vector<SeenBody>& bodies) const {
  bodies.clear();
  const Bracket pair = bracket(time);
  if (pair.shown == nullptr) return;
  for (const Body& body : pair.shown->bodies) {
    bodies.push_back(pair.blend(body, pair.other != nullptr ? pair.other->find(body.id) : nullptr));
  }
}

std::optional<Point> ViewBuffer::place_at(EntityId id, GameTime time) const {
  const Bracket pair = bracket(time);
  const Body* body = pair.shown != nullptr ? pair.shown->find(id) : nullptr;
  if (body == nullptr) return std::nullopt;
  return pair.blend(*body, pair.other != nullptr ? pair.other->find(id) : nullptr).place;
}

}  // namespace gridfire
