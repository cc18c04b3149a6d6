#include "common/map/tileset.hpp"

#include <algorithm>

namespace gridfire::tileset {
namespace {

constexpr PixelRect quarter_of_tile(int quarter) {
  return {quarter % 2 * side / 2, quarter / 2 * side / 2, side / 2, side / 2};
}

}  // namespace

void append_edges(Strip strip, const Joints& joints, std::vector<Quad>& quads) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (joints[quarter] != inside) quads.push_back(tile(strip, joints[quarter], quarter_of_tile(quarter)));
  }
}

bool append_pool(const Pool& pool, Cell cell, const Joints& joints, std::chrono::milliseconds time,
                 std::vector<Quad>& quads) {
  const int stride = pool.glint ? frames : 1;
  const bool shore = joints != all_inside;
  for (int quarter = 0; shore && quarter < 4; ++quarter)
    quads.push_back(
        tile(pool.body, joints[quarter] * stride + (pool.glint ? frame_at(time) : 0), quarter_of_tile(quarter)));
  if (!shore) quads.push_back(tile(pool.body, inside * stride));
  const bool laps = shore && pool.glint;
  if (std::ranges::count(joints, inside) < 2) return laps;
  Random dice = dice_of(cell);
  const bool marked = pool.mark && dice.percent(pool.percent_marked);
  const bool glints = !marked && pool.glint && dice.percent(50);
  if (!marked && !glints) return laps;
  quads.push_back(marked ? tile(*pool.mark, dice.below(variants))
                         : tile(*pool.glint, frame_at(time, dice.below(frames))));
  return laps || glints;
}

}  // namespace gridfire::tileset
