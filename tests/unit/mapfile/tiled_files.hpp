#pragma once

#include "server/mapfile/pixels.hpp"
#include "server/mapfile/render.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {

/// A PNG in which each pixel is a letter: its red is the letter's code. A dot is clear, and a space ends a row.
inline std::string lettered_png(std::string_view rows) {
  Image image{.width = static_cast<int>(std::min(rows.find(' '), rows.size()))};
  for (const std::uint8_t letter : bytes_of(rows)) {
    if (letter != ' ')
      image.rgba.insert(image.rgba.end(), {letter, 0, 200, static_cast<std::uint8_t>(letter == '.' ? 0 : 255)});
  }
  image.height = static_cast<int>(image.rgba.size()) / 4 / image.width;
  return std::string(text_of(encode_png(image)));
}

inline Image picture_of(const LoadedMap& loaded, std::chrono::milliseconds time = {}) {
  return render_rows(loaded.map, loaded.map.art.atlas, 0, loaded.map.grid.height(), {.time = time});
}

/// The map as it is drawn, in the form that `lettered_png` takes.
inline std::string letters_of(const LoadedMap& loaded, std::chrono::milliseconds time = {}) {
  const Image image = picture_of(loaded, time);
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    if (y > 0) text += ' ';
    for (int x = 0; x < image.width; ++x) {
      text += pixel_at(image, x, y)[3] == 0 ? '.' : static_cast<char>(pixel_at(image, x, y)[0]);
    }
  }
  return text;
}

/// A map of cells that are two pixels a side. Its first tileset is "ab/cd", "ef/gh" and "ij/kl".
struct TiledSketch {
  int width = 1;
  int height = 1;
  /// Layers, and any more tilesets.
  std::string body;
  /// Inside the first tileset.
  std::string tiles;
  std::string attributes;
  MapFiles files;

  [[nodiscard]] LoadedMap load() const {
    MapFiles all = files;
    all.emplace("tiles.png", lettered_png("abefij cdghkl"));
    all["map.tmx"] =
        fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="2" tileheight="2" {}>
      <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="tiles.png"/>{}</tileset>
      {}</map>)",
                    width, height, attributes, tiles, body);
    return all.load("map.tmx");
  }
  [[nodiscard]] std::string refusal() const {
    return refusal_of([&] { std::ignore = load(); });
  }
};

inline std::string tile_layer(std::string_view name, std::string_view gids, std::string_view attributes = "") {
  return fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name, attributes, gids);
}

inline std::string object_layer(std::string_view objects, std::string_view name = "Things") {
  return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, objects);
}

}  // namespace gridfire
