#pragma once

#include <span>
#include <vector>

#include "client/session/frame.hpp"

namespace gridfire {

/// The bodies of one frame that bullets can hit, from left to right, so that a bullet meets only those in its column.
class SolidBodies {
 public:
  /// `bodies` must outlive the searches.
  void rebuild(std::span<const SeenBody> bodies);
  /// Lists those whose edge may come within `reach` of `place` on both axes. The list lasts until the next call.
  std::span<const SeenBody* const> around(Point place, double reach);

 private:
  struct Entry {
    Point place;
    const SeenBody* body;
  };

  /// Players are small, so their column is narrower.
  std::vector<Entry> players_;
  std::vector<Entry> others_;
  std::vector<const SeenBody*> found_;
};

}  // namespace gridfire
