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
  if (before == nullptr) return {.time = time, .shown = after};
  const View* earlier = search((after != nullptr ? after : before)->tick - Ticks{2}, Ticks{-1});
  return {std::min(time, newest_ + most_extrapolation), before, after, earlier};
}

SeenBody ViewBuffer::Bracket::blend(const Body& body) const {
  const auto same_body_in = [&](const View* view) {
    const Body* found = view == shown ? &body : view != nullptr ? view->find(body.id) : nullptr;
    return found != nullptr && found->state.life == body.state.life ? found : nullptr;
  };
  const auto point = [](const Body* of) { return point_of(place_of(of->spot)); };
  SeenBody seen{.id = body.id, .state = body.state, .place = point(&body), .aim = angle_of_facing(body.facing)};
  const View* later = next != nullptr ? next : shown;
  const Body* from = same_body_in(earlier);
  const Body* to = same_body_in(later);
  if (to == nullptr) return seen;
  if (from != nullptr) seen.velocity = (point(to) - point(from)) * (1s / GameSpan(later->tick - earlier->tick));

  if (next == nullptr) {
    seen.place = seen.place + seen.velocity * ((time - shown->tick) / 1s);
    return seen;
  }
  if (to->spot == body.spot) seen.velocity = {};
  const double part = (time - shown->tick) / (next->tick - shown->tick);
  seen.place = gridfire::blend(seen.place, point(to), part);
  seen.aim = seen.aim + wrap_angle(std::lround((angle_of_facing(to->facing) - seen.aim).signed_raw() * part));
  return seen;
}

void ViewBuffer::sample(GameTime time, std::vector<SeenBody>& bodies) const {
  bodies.clear();
  const Bracket views = bracket(time);
  if (views.shown == nullptr) return;
  for (const Body& body : views.shown->bodies) bodies.push_back(views.blend(body));
}

std::optional<Point> ViewBuffer::place_at(EntityId id, GameTime time) const {
  const Bracket views = bracket(time);
  const Body* body = views.shown != nullptr ? views.shown->find(id) : nullptr;
  return body != nullptr ? std::optional(views.blend(*body).place) : std::nullopt;
}

std::optional<Sweep> ViewBuffer::sweep_of(EntityId id, GameTime time) const {
  const std::optional<Point> to = place_at(id, time);
  if (!to) return std::nullopt;
  return Sweep{vec_of(place_at(id, time - Ticks{1}).value_or(*to)), vec_of(*to)};
}

}  // namespace gridfire
