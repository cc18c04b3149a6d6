#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace gridfire {

/// A value for each cell of a map. Copies share their memory until one of them is written to, so a match on a large
/// map that nothing changes holds that map once.
template <class Value>
class Plane {
 public:
  Plane() = default;
  Plane(std::size_t size, Value fill) : owner_(std::make_shared<std::vector<Value>>(size, fill)), values_(*owner_) {}

  [[nodiscard]] std::span<const Value> read() const { return values_; }
  [[nodiscard]] std::span<Value> write() {
    if (owner_.use_count() > 1) {
      owner_ = std::make_shared<std::vector<Value>>(*owner_);
      values_ = *owner_;
    }
    return values_;
  }

  /// An empty plane equals one that holds only zeros.
  friend bool operator==(const Plane& a, const Plane& b) {
    const auto is_blank = [](const Plane& plane) {
      return std::ranges::all_of(plane.values_, [](Value value) { return value == Value{}; });
    };
    return a.values_.size() == b.values_.size() ? std::ranges::equal(a.values_, b.values_) : is_blank(a) && is_blank(b);
  }

 private:
  std::shared_ptr<std::vector<Value>> owner_;
  std::span<Value> values_;  ///< They are the owner's, one load nearer.
};

}  // namespace gridfire
