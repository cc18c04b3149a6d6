#include "server/replicate/sight.hpp"

#include <algorithm>

#include "common/map/ray.hpp"
#include "common/rules/body.hpp"
#include "common/rules/slide.hpp"

namespace gridfire {
namespace {

/// A body's corner, and what it runs between two snapshots.
constexpr Fixed flank_reach = player_radius + tiles(3, 8);

}  // namespace

bool Sight::may_see(Vec opponent) {
  if (in_sight(grid_, eye_, opponent)) return true;
  if (!has_outposts_) {
    for (int i = 0; i < std::ssize(outposts_); ++i) {
      outposts_[i] = slide(grid_, {.half = player_radius, .airborne = true}, eye_, direction(degrees(45 * i)) * lead_);
    }
    has_outposts_ = true;
  }

  // Rays start at the opponent: one that is well hidden is close behind a wall, which ends them early.
  const auto shows = [&](Vec point) {
    return std::ranges::any_of(outposts_, [&](Vec outpost) { return in_sight(grid_, point, outpost); });
  };
  if (shows(opponent)) return true;
  const Vec across = direction(angle_of(opponent - eye_) + degrees(90)) * flank_reach;
  return std::ranges::any_of(std::array{opponent + across, opponent - across}, [&](Vec flank) {
    const std::optional<WallHit> wall = cast_ray(grid_, opponent, flank);
    const Vec point = wall ? wall->place : flank;
    return in_sight(grid_, point, eye_) || shows(point);
  });
}

}  // namespace gridfire
