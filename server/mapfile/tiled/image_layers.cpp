#include "server/mapfile/tiled/image_layers.hpp"

namespace gridfire {
namespace {

/// An image layer is cut into squares of this side, so that its empty and repeated parts take no room in the atlas.
constexpr int image_block_side = 254;

}  // namespace

void ImageLayers::paint(const TiledLayer& layer, const Image& image, Position corner, PixelSize map_size) {
  // This gives where each copy of the image starts along one axis.
  const auto starts = [&](std::string_view repeats, double start, int side, int map_side) {
    std::vector<double> places{start};
    if (layer.node->flag(repeats)) places = {start - std::ceil(start / side) * side};
    while (layer.node->flag(repeats) && places.back() + side < map_side) places.push_back(places.back() + side);
    return places;
  };
  const auto lefts = starts("repeatx", corner.x, image.width, map_size.width);
  const auto tops = starts("repeaty", corner.y, image.height, map_size.height);
  budget_.spend(WorkBudget::cut_part, std::ssize(lefts) * std::ssize(tops));
  for (int y = 0; y < image.height; y += image_block_side) {
    for (int x = 0; x < image.width; x += image_block_side) {
      const PixelRect block{x, y, std::min(image_block_side, image.width - x),
                            std::min(image_block_side, image.height - y)};
      blocks_.push_back({{block.width, block.height}, {{{&image, block}}}});
      for (const double top : tops) {
        for (const double left : lefts) {
          painter_.put(painter_.cut(blocks_.back(), Affine::moving({left + x, top + y}), layer.brush), {});
        }
      }
    }
  }
}

}  // namespace gridfire
