#include "server/replicate/sent_views.hpp"

#include <bit>

namespace gridfire {

void SentViews::record(const View& view, std::int64_t packet) {
  ++count_;
  acknowledged_ <<= 1;
  ticks_[slot(0)] = view.tick;
  packets_[slot(0)] = packet;
  ids_[slot(0)].resize(view.bodies.size());
  std::ranges::transform(view.bodies, ids_[slot(0)].begin(), &Body::id);
}

void SentViews::acknowledged(std::int64_t packet) {
  for (std::size_t back = 0; back < std::min(count_, kept) && packets_[slot(back)] >= packet; ++back) {
    if (packets_[slot(back)] == packet) acknowledged_ |= 1U << back;
  }
}

void SentViews::distrust() {
  acknowledged_ = 0;
  packets_.fill(-1);
}

std::array<PastView, 2> SentViews::baselines(const History& history, Tick now) const {
  // The newest acknowledged view that is no later than `latest`.
  const auto newest_until = [&](Tick latest) -> PastView {
    for (std::uint32_t left = acknowledged_; left != 0; left &= left - 1) {
      const std::size_t at = slot(std::countr_zero(left));
      if (ticks_[at] > latest) continue;
      return now - ticks_[at] > max_snapshot_age ? PastView{} : PastView{history.at(ticks_[at]), ids_[at]};
    }
    return {};
  };
  const PastView newer = newest_until(now);
  if (newer.frame == nullptr) return {};
  // A forecast from two views that are close together would magnify their rounding.
  const Ticks gap = std::max(Ticks{1}, (now - newer.frame->tick) / 3);
  return {newer, newest_until(newer.frame->tick - gap)};
}

const View* PastView::rebuild(View& view) const {
  if (frame == nullptr) return nullptr;
  view.tick = frame->tick;
  view.bodies.resize(ids.size());
  const Body* const bodies = frame->bodies.data();
  std::ranges::transform(ids, view.bodies.begin(),
                         [bodies](EntityId id) -> const Body& { return bodies[index_of(id)]; });
  return &view;
}

}  // namespace gridfire
