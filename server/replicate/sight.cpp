#include "server/replicate/sight.hpp"

#include <algorithm>
#include <span>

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
  const Vec across = direction(angle_of(opponent - eye_) + degrees(90)) * flank_reach;
  std::array points{opponent, opponent + across, opponent - across};
  for (Vec& flank : std::span(points).subspan(1)) {
    if (const std::optional<WallHit> wall = cast_ray(grid_, opponent, flank)) flank = wall->place;
    if (in_sight(grid_, flank, eye_)) return true;
  }

  for (int i = 0; i < std::ssize(outposts_); ++i) {
    if (i == outposts_known_) {
      outposts_[outposts_known_++] =
          slide(grid_, {.half = player_radius, .airborne = true}, eye_, direction(degrees(135 * i)) * lead_);
    }
    // Rays start at the opponent: one that is well hidden is close behind a wall, which ends them early.
    if (std::ranges::any_of(points, [&](Vec point) { return in_sight(grid_, point, outposts_[i]); })) return true;
  }
  return false;
}

}  // namespace gridfire
