// The input is a map in XML or JSON and then, after zero bytes, the tileset and the template that it may name. It is
// either refused with a message, or can be bundled and drawn. maps/starter makes a good corpus to start from.

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "server/mapfile/load.hpp"
#include "server/mapfile/render.hpp"

namespace gridfire {
namespace {

/// Opaque, faint and clear in turn.
Bytes striped_png() {
  Image image{48, 32};
  for (int i = 0; i < image.width * image.height; ++i) {
    image.rgba.insert(image.rgba.end(),
                      {static_cast<std::uint8_t>(i), 0, 255, static_cast<std::uint8_t>(255 - i / 512 * 255 / 2)});
  }
  return encode_png(image);
}

Bytes part_named(std::string_view input, const std::filesystem::path& path) {
  static const Bytes png = striped_png();
  if (path.extension() == ".png") return png;
  const int index = path == "map.tmx" ? 0 : path.extension() == ".tx" || path.extension() == ".tj" ? 2 : 1;
  for (int skipped = 0; skipped < index; ++skipped) {
    if (input.find('\0') == input.npos) throw Error("there is no such file");
    input.remove_prefix(input.find('\0') + 1);
  }
  input = input.substr(0, input.find('\0'));
  return {input.begin(), input.end()};
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridfire;
  Map map;
  try {
    map =
        load_map("map.tmx", [&](const auto& path, std::size_t) { return part_named(text_of({data, size}), path); }).map;
  } catch (const Error&) {
    return 0;
  }
  if (unpack_bundle(pack_bundle(map)) != map) std::abort();
  if (!map.art.empty()) render_rows(map, map.art.atlas, 0, std::min(8, map.grid.height()), {.tile_size = 5});
  return 0;
}
