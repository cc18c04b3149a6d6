#include "common/map/quads.hpp"

#include <algorithm>

#include "common/map/builtin_tiles.hpp"

namespace gridfire {
namespace {

const ArtFrame& frame_at(const std::vector<ArtFrame>& frames, std::chrono::milliseconds time) {
  if (frames.size() == 1) return frames.front();
  std::int64_t loop = 0;
  for (const ArtFrame& frame : frames) loop += frame.duration_ms;
  std::int64_t into = (time.count() % loop + loop) % loop;
  return *std::ranges::find_if(frames, [&](const ArtFrame& frame) { return (into -= frame.duration_ms) < 0; });
}

}  // namespace

PixelSize cell_size(const Map& map) { return map.art.empty() ? builtin_cell_size : map.art.cell; }

int most_quads(const Map& map, Depth depth) {
  if (map.art.empty()) return depth == Depth::below ? most_builtin_quads : 0;
  const std::vector<int> heights = stack_heights(map.art);
  int most = 0;
  for (const std::uint32_t stack : map.art.layers[static_cast<int>(depth)]) most = std::max(most, heights[stack]);
  return most;
}

bool append_quads(const Map& map, Cell cell, Depth depth, std::chrono::milliseconds time, std::vector<Quad>& quads) {
  const Art& art = map.art;
  if (art.empty()) return depth == Depth::below && append_builtin_quads(map.grid, cell, time, quads);
  const std::vector<std::uint32_t>& layer = art.layers[static_cast<int>(depth)];
  if (layer.empty() || !map.grid.contains(cell)) return false;
  const auto before = std::ssize(quads);
  bool animated = false;
  for (std::size_t stack = layer[map.grid.index(cell)]; stack != 0; stack = art.stacks[stack - 1].under) {
    const ArtPiece& piece = art.pieces[art.stacks[stack - 1].piece];
    const std::vector<ArtFrame>& frames = art.sprites[piece.sprite];
    const ArtFrame& frame = frame_at(frames, time);
    Quad& quad = quads.emplace_back(piece.quad);
    quad.source.x += frame.x;
    quad.source.y += frame.y;
    animated = animated || frames.size() > 1;
  }
  std::reverse(quads.begin() + before, quads.end());
  return animated;
}

}  // namespace gridfire
