#include "server/replicate/interest.hpp"

#include <bit>
#include <utility>

#include "common/core/prefetch.hpp"
#include "server/replicate/sight.hpp"
#include "server/sim/things/contacts.hpp"

namespace gridfire {
namespace {

/// An opponent who was seen stays so without a test for all but one of this many snapshots.
constexpr std::size_t sight_period = 8;
constexpr std::size_t rings = 1024;
/// To look at this many costs less than to search the index and sort what it finds.
constexpr std::size_t few_bodies = 128;

}  // namespace

void Interest::keep_nearest(Viewer& viewer, const Viewpoint& viewpoint) {
  const auto limit = static_cast<std::size_t>(viewer.body_limit);
  if (near_count_ <= limit) {
    viewer.crowd_reach = std::min(viewer.crowd_reach + tiles(1), Viewer::uncrowded);
    return;
  }
  // Bodies are counted into rings round the eye, and only the ring in which the limit falls is ordered.
  const Spot eye = spot_of(viewpoint.eye);
  const auto square = [](Spot gap) -> std::uint64_t {
    return std::int64_t{gap.x} * gap.x + std::int64_t{gap.y} * gap.y;
  };
  const int ring_shift =
      32 + static_cast<int>(std::bit_width(square(viewpoint.area.high - viewpoint.area.low) / rings));
  std::array<std::uint16_t, rings + 1> in_ring{};
  by_distance_.resize(near_count_);
  for (std::size_t i = 0; i < near_count_; ++i) {
    const bool own = near_[i].item == index_of(viewpoint.body);
    by_distance_[i] = (own ? 0 : 1 + square(near_[i].spot - eye)) << 32 | near_[i].item;
    ++in_ring[by_distance_[i] >> ring_shift];
  }
  std::size_t last_ring = 0;
  for (std::size_t within = in_ring[0]; within <= limit;) within += in_ring[++last_ring];

  std::size_t kept = 0;
  auto undecided_end = by_distance_.begin();
  for (const std::uint64_t body : by_distance_) {
    near_[kept].item = static_cast<std::uint32_t>(body);
    kept += body >> ring_shift < last_ring ? 1 : 0;
    *undecided_end = body;
    undecided_end += body >> ring_shift == last_ring ? 1 : 0;
  }
  const auto first_dropped = by_distance_.begin() + static_cast<std::ptrdiff_t>(limit - kept);
  std::nth_element(by_distance_.begin(), first_dropped, undecided_end);
  for (std::size_t i = kept; i < limit; ++i) near_[i].item = static_cast<std::uint32_t>(by_distance_[i - kept]);
  near_count_ = limit;
  viewer.crowd_reach = root(static_cast<std::int64_t>(*first_dropped >> 32) << (2 * Spot::shift)) + tiles(1, 2);
}

/// Sorts by setting a bit for each id and reading the bits back, which has no comparison to mispredict.
void Interest::sort_by_id() {
  for (const SpatialIndex::Entry& entry : std::span(near_).first(near_count_)) {
    const std::uint32_t id = entry.item;
    chosen_[id / 64] |= std::uint64_t{1} << id % 64;
    chosen_words_[id / 4096] |= std::uint64_t{1} << id / 64 % 64;
  }
  auto sorted = near_.begin();
  for (std::size_t group = 0; group < chosen_words_.size(); ++group) {
    for (std::uint64_t words = std::exchange(chosen_words_[group], 0); words != 0; words &= words - 1) {
      const std::size_t word = group * 64 + std::countr_zero(words);
      for (std::uint64_t bits = std::exchange(chosen_[word], 0); bits != 0; bits &= bits - 1) {
        (sorted++)->item = static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits));
      }
    }
  }
}

/// Leaves in `near_` the ids of the bodies that the viewer has room for, in order.
void Interest::find_near(Viewer& viewer, const Viewpoint& viewpoint, const HistoryFrame& frame) {
  near_.resize(std::max(near_.size(), frame.bodies.size() + 1));
  std::size_t count = 0;
  const auto gather = [&, area = viewpoint.area, near = near_.data()](std::span<const SpatialIndex::Entry> run) {
    for (const SpatialIndex::Entry& entry : run) {
      near[count] = entry;
      count += area.contains(entry.spot) ? 1 : 0;
    }
  };
  if (frame.index.size() > few_bodies) {
    frame.index.for_each_run(viewpoint.area, gather);
  } else {
    gather(all_of(frame));
  }
  near_count_ = count;
  keep_nearest(viewer, viewpoint);
  if (frame.index.size() <= few_bodies && near_count_ == count) return;
  // The bodies load together, and not one after another. It gains 1%.
  for (std::size_t i = 0; i < near_count_; ++i) prefetch_object(frame.bodies[near_[i].item]);
  sort_by_id();
}

/// Lists a frame's bodies by id, once for all viewers.
std::span<const SpatialIndex::Entry> Interest::all_of(const HistoryFrame& frame) {
  if (std::exchange(listed_at_, frame.tick) != frame.tick) {
    all_.clear();
    for (const Body& body : frame.bodies) {
      if (body.id != nobody) all_.push_back({body.spot, static_cast<std::uint32_t>(body.id)});
    }
  }
  return all_;
}

void Interest::choose(Viewer& viewer, const Viewpoint& viewpoint, const World& world, View& view) {
  const HistoryFrame& frame = *world.history.at(world.now);
  find_near(viewer, viewpoint, frame);

  view.tick = world.now;
  view.bodies.clear();
  Sight sight(world.grid(), viewpoint.eye, viewpoint.lead);
  std::span<const EntityId> seen_before = viewer.views.last_ids();
  for (const SpatialIndex::Entry& entry : std::span(near_).first(near_count_)) {
    const std::size_t id = entry.item;
    const Body& body = frame.bodies[id];
    if (id < world.players.size() && viewpoint.hides(body.id, body.state.team)) {
      if (is_concealed(world, world.players[id], viewpoint.eye)) continue;
      while (!seen_before.empty() && seen_before.front() < body.id) seen_before = seen_before.subspan(1);
      const bool still_seen = !seen_before.empty() && seen_before.front() == body.id && !body.state.is(shielded) &&
                              (id + viewer.views.count()) % sight_period != 0;
      if (!still_seen && !sight.may_see(place_of(body.spot))) continue;
    }
    view.bodies.push_back(body);
  }
}

}  // namespace gridfire
