#pragma once

#include <unordered_map>

#include "server/mapfile/pixels.hpp"

namespace gridfire {

/// Collects pictures, each only once, and lays them out in one image.
class AtlasPacker {
 public:
  /// Throws `Error` if a picture of this size could not be added.
  void check_room(PixelSize size) const;
  /// Returns its number.
  int add(Image picture);

  [[nodiscard]] const Image& picture(int number) const { return pictures_[number]; }
  [[nodiscard]] bool is_quarter_full() const { return area_ > max_atlas_side * max_atlas_side / 4; }

  struct Packed {
    Image atlas;
    /// These are indexed by picture number.
    std::vector<PixelRect> places;
  };
  /// Throws `Error` if they do not fit.
  [[nodiscard]] Packed pack() const;

 private:
  std::vector<Image> pictures_;
  std::unordered_multimap<std::size_t, int> by_hash_;
  std::int64_t area_ = 0;
};

}  // namespace gridfire
