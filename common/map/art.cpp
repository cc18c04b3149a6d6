#include "common/map/art.hpp"

namespace gridfire {

std::vector<int> stack_heights(const Art& art) {
  std::vector<int> heights{0};
  for (const ArtStack& stack : art.stacks) heights.push_back(heights[stack.under] + 1);
  return heights;
}

}  // namespace gridfire
