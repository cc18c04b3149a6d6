// Any bytes are either refused with a message, or are a map whose every quad lies inside its atlas and its cell.

#include <zstd.h>

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/map/quads.hpp"
#include "common/protocol/bundle.hpp"

namespace gridfire {
namespace {

constexpr std::size_t signature_bytes = 6;

Bytes sound_bundle() {
  const Quad quad{.source = {0, 0, 2, 2}, .target = {0, 0, 2, 2}};
  Map map{.grid = Grid(2, 2),
          .markers = {{.kind = MarkerKind::hint, .name = "Go"}},
          .art = {.atlas = {4, 2, Bytes(32)},
                  .cell = {2, 2},
                  .sprites = {{{0, 0, 100}, {2, 0, 50}}, {{1, 0}}},
                  .pieces = {{0, quad}, {1, quad}},
                  .stacks = {{0, 0}, {1, 1}},
                  .layers = {{{0, 1, 2, 1}, {1, 0, 0, 0}}}}};
  put_thing(map, {1, 1}, "door", "red");
  return pack_bundle(map);
}

/// Few changes to compressed bytes get past zstd, so this changes a sound bundle's bytes before they are compressed.
Bytes changed_inside(ByteView changes) {
  static const Bytes sound = sound_bundle();
  Bytes inside(1024);
  inside.resize(ZSTD_decompress(inside.data(), inside.size(), &sound[signature_bytes], sound.size() - signature_bytes));
  inside.resize(std::max(inside.size(), changes.size()));
  for (std::size_t i = 0; i < changes.size(); ++i) inside[i] ^= changes[i];
  Bytes bundle = sound;
  const std::size_t room = ZSTD_compressBound(inside.size());
  bundle.resize(signature_bytes + room);
  bundle.resize(signature_bytes + ZSTD_compress(&bundle[signature_bytes], room, inside.data(), inside.size(), 1));
  return bundle;
}

void draw_if_accepted(ByteView bundle) {
  Map map;
  try {
    map = unpack_bundle(bundle);
  } catch (const Error&) {
    return;
  }
  map.grid.for_each_thing([&](Cell, ThingId thing) {
    if (index_of(thing) >= map.thing_names.size()) std::abort();
  });
  const auto inside = [](PixelRect rect, int width, int height) {
    return rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width && rect.y + rect.height <= height;
  };
  for (int index = 0; index < std::min<std::ptrdiff_t>(std::ssize(map.grid.cells()), 64); ++index) {
    for (const Depth depth : {Depth::below, Depth::above}) {
      std::vector<Quad> quads;
      append_quads(map, {index % map.grid.width(), index / map.grid.width()}, depth,
                   std::chrono::milliseconds(index * 60), quads);
      if (std::ssize(quads) > most_quads(map, depth)) std::abort();
      for (const Quad& quad : quads) {
        if (!inside(quad.target, cell_size(map).width, cell_size(map).height)) std::abort();
        if (!map.art.empty() && !inside(quad.source, map.art.atlas.width, map.art.atlas.height)) std::abort();
      }
    }
  }
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridfire::draw_if_accepted({data, size});
  gridfire::draw_if_accepted(gridfire::changed_inside({data, size}));
  return 0;
}
