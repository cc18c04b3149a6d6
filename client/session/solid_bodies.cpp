#include "client/session/solid_bodies.hpp"

#include <algorithm>
#include <cmath>

namespace gridfire {
namespace {

constexpr auto left_to_right = [](const auto& entry) { return entry.place.x; };

}  // namespace

void SolidBodies::rebuild(std::span<const SeenBody> bodies) {
  players_.clear();
  others_.clear();
  for (const SeenBody& body : bodies) {
    if (body.state.solid()) (body.state.kind == BodyKind::player ? players_ : others_).push_back({body.place, &body});
  }
  std::ranges::sort(players_, {}, left_to_right);
  std::ranges::sort(others_, {}, left_to_right);
  found_.resize(bodies.size());
}

std::span<const SeenBody* const> SolidBodies::around(Point place, double reach) {
  std::size_t count = 0;
  const auto gather = [&](std::span<const Entry> entries, double half) {
    auto entry = std::ranges::lower_bound(entries, place.x - half, {}, left_to_right);
    for (; entry != entries.end() && entry->place.x <= place.x + half; ++entry) {
      // Whether a body is near cannot be foreseen, so it is a sum and not a branch.
      found_[count] = entry->body;
      count += std::abs(entry->place.y - place.y) <= half ? 1 : 0;
    }
  };
  gather(players_, reach + player_radius.to_double());
  gather(others_, reach + max_body_radius.to_double());
  return std::span(found_).first(count);
}

}  // namespace gridfire
