#include "server/mapfile/tiled/atlas.hpp"

#include <algorithm>
#include <numeric>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// Pixels around each picture that repeat its edge.
constexpr int atlas_rim = 1;

std::int64_t area_with_rim(PixelSize size) {
  return std::int64_t{size.width + 2 * atlas_rim} * (size.height + 2 * atlas_rim);
}

[[noreturn]] void refuse_atlas() {
  throw Error("the tiles and images in use do not fit in {0} x {0} pixels: use fewer or smaller ones", max_atlas_side);
}

/// Filtering mixes in the colour of clear pixels too, so they take a neighbour's: a colour key leaves no fringe.
Rgba colour_to_filter(const Image& picture, int x, int y) {
  const auto at = [&](int dx, int dy) {
    return pixel_at(picture, std::clamp(x + dx, 0, picture.width - 1), std::clamp(y + dy, 0, picture.height - 1));
  };
  if (at(0, 0)[3] != 0) return at(0, 0);
  for (const int dy : {0, -1, 1}) {
    for (const int dx : {0, -1, 1}) {
      if (const Rgba near = at(dx, dy); near[3] != 0) return {near[0], near[1], near[2], 0};
    }
  }
  return {};
}

}  // namespace

void AtlasPacker::check_room(PixelSize size) const {
  if (std::max(size.width, size.height) + 2 * atlas_rim > max_atlas_side ||
      area_ + area_with_rim(size) > std::int64_t{max_atlas_side} * max_atlas_side) {
    refuse_atlas();
  }
}

int AtlasPacker::add(Image picture) {
  const std::size_t hash = std::hash<std::string_view>()(text_of(picture.rgba));
  for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
    if (pictures_[same->second] == picture) return same->second;
  }
  check_room({picture.width, picture.height});
  area_ += area_with_rim({picture.width, picture.height});
  pictures_.push_back(std::move(picture));
  return by_hash_.emplace(hash, static_cast<int>(pictures_.size()) - 1)->second;
}

AtlasPacker::Packed AtlasPacker::pack() const {
  std::vector<int> order(pictures_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int number) { return std::pair(-pictures_[number].height, number); });
  int width = 16;
  const int widest = std::ranges::max_element(pictures_, {}, &Image::width)->width;
  while (width < max_atlas_side && (width < widest + 2 * atlas_rim || std::int64_t{width} * width < area_ * 2))
    width *= 2;

  // Shelves, tallest pictures first.
  std::vector<PixelRect> places(pictures_.size());
  int left = width;
  int top = 0;
  int bottom = 0;
  for (const int number : order) {
    const Image& picture = pictures_[number];
    if (left + picture.width + 2 * atlas_rim > width) {
      left = 0;
      top = bottom;
      bottom += picture.height + 2 * atlas_rim;
    }
    places[number] = {left + atlas_rim, top + atlas_rim, picture.width, picture.height};
    left += picture.width + 2 * atlas_rim;
  }
  if (bottom > max_atlas_side) refuse_atlas();

  Image atlas = blank_image(width, bottom);
  for (const int number : order) {
    const PixelRect place = places[number];
    for (int y = -atlas_rim; y < place.height + atlas_rim; ++y) {
      for (int x = -atlas_rim; x < place.width + atlas_rim; ++x) {
        set_pixel(
            atlas, place.x + x, place.y + y,
            colour_to_filter(pictures_[number], std::clamp(x, 0, place.width - 1), std::clamp(y, 0, place.height - 1)));
      }
    }
  }
  return {std::move(atlas), std::move(places)};
}

}  // namespace gridfire
