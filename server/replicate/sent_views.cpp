#include "server/replicate/sent_views.hpp"

#include <bit>

#include "common/core/prefetch.hpp"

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

void SentViews::prefetch() const {
  const std::size_t newest = std::countr_zero(acknowledged_);
  for (const std::size_t back : {kept - 1, std::size_t{0}, newest, newest + 1}) prefetch_items(ids_[slot(back)]);
}

Baselines SentViews::baselines(const History& history, Tick now, std::array<View, 2>& room) const {
  // The newest acknowledged view that is no later than `latest`.
  const auto rebuild = [&](Tick latest, View& view) -> const View* {
    for (std::uint32_t left = acknowledged_; left != 0; left &= left - 1) {
      const std::size_t at = slot(std::countr_zero(left));
      if (ticks_[at] > latest) continue;
      const Moment* moment = history.at(ticks_[at]);
      if (moment == nullptr || now - ticks_[at] > max_snapshot_age) return nullptr;
      view.tick = ticks_[at];
      view.bodies.resize(ids_[at].size());
      std::ranges::transform(ids_[at], view.bodies.begin(), [&](EntityId id) { return moment->bodies[index_of(id)]; });
      return &view;
    }
    return nullptr;
  };
  const View* newer = rebuild(now, room[0]);
  if (newer == nullptr) return {};
  // A forecast from two views that are close together would magnify their rounding.
  const Ticks gap = std::max(Ticks{1}, (now - newer->tick) / 3);
  return {.newer = newer, .older = rebuild(newer->tick - gap, room[1])};
}

}  // namespace gridfire
