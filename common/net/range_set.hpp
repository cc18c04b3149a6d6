#pragma once

#include <cstdint>
#include <vector>

namespace gridfire {

/// Positions in a stream, from `begin` up to but not including `end`.
struct StreamRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::int64_t size() const { return end - begin; }
  [[nodiscard]] bool empty() const { return end <= begin; }
};

/// A set of positions, kept as sorted ranges that do not touch.
class RangeSet {
 public:
  void add(StreamRange range);
  void remove(StreamRange range);
  /// Removes the run of positions that starts at or before `from`, and returns where it ends, or else `from`.
  std::int64_t take_run(std::int64_t from);

  [[nodiscard]] const std::vector<StreamRange>& ranges() const { return ranges_; }
  [[nodiscard]] bool empty() const { return ranges_.empty(); }

 private:
  std::vector<StreamRange> ranges_;
};

}  // namespace gridfire
