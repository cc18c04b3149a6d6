#include "common/protocol/bundle_v1.hpp"

#include "common/core/text.hpp"
#include "common/core/v1_bits.hpp"

namespace gridfire {
namespace {

void check_pieces(const Art& art) {
  std::vector<PixelSize> room_for_sprite;
  for (const auto& frames : art.sprites) {
    PixelSize& room = room_for_sprite.emplace_back(PixelSize{art.atlas.width, art.atlas.height});
    for (const ArtFrame& frame : frames) {
      room = {std::min(room.width, art.atlas.width - frame.x), std::min(room.height, art.atlas.height - frame.y)};
    }
  }
  const auto fits = [](PixelRect rect, PixelSize room) {
    return rect.x + rect.width <= room.width && rect.y + rect.height <= room.height;
  };
  for (const auto& [sprite, quad] : art.pieces) {
    require_in_bundle(sprite < std::ssize(art.sprites), "a piece has no sprite");
    require_in_bundle(fits(quad.source, room_for_sprite[sprite]), "a piece lies outside the atlas");
    require_in_bundle(fits(quad.target, art.cell), "a piece lies outside its cell");
  }
}

/// The list grows as its items are read, so a forged length allocates nothing.
template <class Read>
auto bundled_list(V1Bits& in, int width, int longest, Read read) {
  std::vector<decltype(read(in))> items;
  for (int left = in.number(width, longest); left > 0 && in.ok(); --left) items.push_back(read(in));
  return items;
}

Marker bundled_marker(V1Bits& in) {
  return {.kind = bundle_v1_markers[in.number(3, 5)],
          .cell = {in.number(12), in.number(12)},
          .team = bundle_v1_teams[in.number(2)],
          .name = clean_text(in.text(8, 200), 200)};
}

int bundled_frame_count(V1Bits& in) { return in.count(1 << 18); }

ArtFrame bundled_frame(V1Bits& in) {
  return {.x = in.number(13, 4096), .y = in.number(13, 4096), .duration_ms = 1 + in.number(22, 3'599'999)};
}

ArtPiece bundled_piece(V1Bits& in) {
  return {.sprite = in.number(17),
          .quad = {.source = {in.number(13, 4096), in.number(13, 4096), 1 + in.number(12), 1 + in.number(12)},
                   .target = {in.number(11, 1024), in.number(11, 1024), 1 + in.number(10), 1 + in.number(10)},
                   .flip_diagonal = in.flag(),
                   .flip_x = in.flag(),
                   .flip_y = in.flag(),
                   .opacity = static_cast<std::uint8_t>(in.number(8))}};
}

ArtStack bundled_stack(V1Bits& in) { return {.under = in.number(21), .piece = in.number(19)}; }

/// Reads the end of the outline.
void read_sprites_and_stacks(V1Bits& in, Art& art) {
  const std::vector<int> frame_counts = bundled_list(in, 18, 1 << 17, bundled_frame_count);
  const std::vector<ArtFrame> frames = bundled_list(in, 19, 1 << 18, bundled_frame);
  art.pieces = bundled_list(in, 20, 1 << 19, bundled_piece);
  art.stacks = bundled_list(in, 22, 1 << 21, bundled_stack);
  require_in_bundle(in.finished(), "its outline cannot be read");

  require_in_bundle(art.atlas.width == 0 || (art.cell.width > 0 && art.cell.height > 0), "its cells have no size");
  auto frame = frames.begin();
  for (const int count : frame_counts) {
    require_in_bundle(count > 0 && count <= frames.end() - frame, "a sprite lacks its frames");
    art.sprites.emplace_back(frame, frame + count);
    frame += count;
  }
  check_pieces(art);
  for (int i = 0; i < std::ssize(art.stacks); ++i) {
    require_in_bundle(art.stacks[i].under <= i && art.stacks[i].piece < std::ssize(art.pieces), "a stack is broken");
  }
  require_in_bundle(std::ranges::max(stack_heights(art)) <= 64, "a stack is too high");
}

Grid read_ground(BundleReader& reader, int width, int height) {
  const Bytes ground = reader.read(static_cast<std::size_t>(width) * height);
  require_in_bundle(std::ranges::max(ground) <= 2, "it has an unknown kind of ground");
  Grid grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid.set({x, y}, bundle_v1_grounds[ground[y * width + x]]);
  }
  return grid;
}

std::vector<std::uint32_t> read_layer(BundleReader& reader, std::size_t cells, std::size_t stacks) {
  std::vector<std::uint32_t> layer(cells);
  for (int shift = 0; stacks >> shift != 0; shift += 8) {
    const Bytes plane = reader.read(cells);
    for (std::size_t i = 0; i < cells; ++i) layer[i] |= std::uint32_t{plane[i]} << shift;
  }
  require_in_bundle(std::ranges::max(layer) <= stacks, "a cell has no stack");
  return layer;
}

}  // namespace

Map read_bundle_v1(BundleReader& reader) {
  const Bytes outline = reader.read_outline();
  V1Bits in(outline);
  Map map;
  Art& art = map.art;
  const int width = 1 + in.number(12);
  const int height = 1 + in.number(12);
  map.markers = bundled_list(in, 16, 50'000, bundled_marker);
  art.atlas = {in.number(13, 4096), in.number(13, 4096)};
  art.cell = {in.number(11, 1024), in.number(11, 1024)};
  const std::array drawn{in.flag(), in.flag()};
  read_sprites_and_stacks(in, art);

  map.grid = read_ground(reader, width, height);
  for (const Marker& marker : map.markers)
    require_in_bundle(map.grid.contains(marker.cell), "a marker lies off the map");
  art.atlas.rgba = reader.read(std::size_t{4} * art.atlas.width * art.atlas.height);
  for (const std::size_t depth : {0, 1}) {
    if (drawn[depth]) art.layers[depth] = read_layer(reader, map.grid.cells().size(), art.stacks.size());
  }
  return map;
}

}  // namespace gridfire
