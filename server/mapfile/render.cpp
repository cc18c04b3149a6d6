#include "server/mapfile/render.hpp"

#include <zlib.h>

#include <cmath>
#include <functional>
#include <memory>

#include "common/core/error.hpp"
#include "common/map/quads.hpp"
#include "common/map/thing_tiles.hpp"
#include "server/mapfile/pixels.hpp"

namespace gridfire {
namespace {

constexpr std::int64_t most_rendered_pixels = std::int64_t{1} << 29;

void blend_pixel(Image& image, int x, int y, Rgba over, int opacity) {
  const int alpha = (over[3] * opacity + 127) / 255;
  if (alpha == 0) return;
  if (alpha < 255) {
    const Rgba under = pixel_at(image, x, y);
    const int shown = under[3] * (255 - alpha);
    const int total = alpha * 255 + shown;
    for (std::size_t i = 0; i < 3; ++i) {
      over[i] = static_cast<std::uint8_t>((over[i] * alpha * 255 + under[i] * shown + total / 2) / total);
    }
    over[3] = static_cast<std::uint8_t>((total + 127) / 255);
  }
  set_pixel(image, x, y, over);
}

/// One axis of a quad: which pixels of the picture it covers, and which pixel of its source each one shows.
struct QuadAxis {
  int start = 0;
  std::vector<int> source;

  void measure(int target, int length, int source_length, bool flip, int cell, int drawn_cell) {
    const auto drawn = [&](int place) { return (2 * place * drawn_cell + cell - 1) / (2 * cell); };
    start = drawn(target);
    source.clear();
    for (int pixel = start; pixel < drawn(target + length); ++pixel) {
      const std::int64_t into = (2 * pixel + 1) * cell - 2 * target * drawn_cell;
      const int along = static_cast<int>(into * source_length / (std::int64_t{2} * length * drawn_cell));
      source.push_back(flip ? source_length - 1 - along : along);
    }
  }
};

/// Shape tells the kinds apart as well as colour does. Distances are in half cells from the cell's centre.
void draw_marker(Image& image, PixelRect cell, const Marker& marker) {
  constexpr std::array<Rgba, 7> kind_colours{{{255, 255, 255, 255},
                                              {200, 90, 255, 255},
                                              {255, 210, 60, 255},
                                              {255, 255, 255, 255},
                                              {70, 235, 130, 255},
                                              {170, 230, 240, 255},
                                              {255, 150, 40, 255}}};
  const Rgba colour = marker.team == Team::blue  ? Rgba{70, 160, 255, 255}
                      : marker.team == Team::red ? Rgba{255, 90, 70, 255}
                                                 : kind_colours[static_cast<int>(marker.kind)];
  for (int y = 0; y < cell.height; ++y) {
    for (int x = 0; x < cell.width; ++x) {
      const double across = (2 * x + 1.0) / cell.width - 1;
      const double down = (2 * y + 1.0) / cell.height - 1;
      const double round = std::hypot(across, down);
      const double square = std::max(std::abs(across), std::abs(down));
      const std::array distances{round,
                                 std::abs(across) + std::abs(down) - 0.15,
                                 std::max(square, std::min(std::abs(across), std::abs(down)) + 0.45),
                                 std::max(-across, std::abs(down) + across / 2 + 0.2),
                                 std::abs(square - 0.55) + 0.5,
                                 round + 0.3,
                                 std::abs(round - 0.55) + 0.5};
      const double distance = distances[static_cast<int>(marker.kind)];
      if (distance < 0.85) set_pixel(image, cell.x + x, cell.y + y, distance < 0.68 ? colour : Rgba{15, 18, 24, 255});
    }
  }
}

/// The quads are measured in a cell of the size `own`, and fill `place`.
void draw_quads(Image& image, PixelRect place, std::span<const Quad> quads, const Image& atlas, PixelSize own,
                std::array<QuadAxis, 2>& axes) {
  auto& [across, down] = axes;
  for (const auto& [source, target, swaps, flip_x, flip_y, opacity] : quads) {
    across.measure(target.x, target.width, swaps ? source.height : source.width, flip_x, own.width, place.width);
    down.measure(target.y, target.height, swaps ? source.width : source.height, flip_y, own.height, place.height);
    const ImageView view{&atlas, source};
    for (int y = place.y + down.start; const int v : down.source) {
      for (int x = place.x + across.start; const int u : across.source) {
        blend_pixel(image, x++, y, swaps ? view.at(v, u) : view.at(u, v), opacity);
      }
      ++y;
    }
  }
}

/// stb_image_write wants the whole picture in memory twice, and a map's can be gigabytes.
Bytes write_png(PixelSize size, const std::function<Image(int first_row)>& rows_from) {
  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  const auto put = [](Bytes& out, std::uint64_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) out.push_back(static_cast<std::uint8_t>(number >> shift));
  };
  const auto put_chunk = [&](std::string_view type, ByteView data) {
    put(file, data.size());
    const std::size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    put(file, crc32_z(0, &file[start], file.size() - start));
  };
  Bytes header;
  put(header, size.width);
  put(header, size.height);
  header.insert(header.end(), {8, 6, 0, 0, 0});  // 8 bits a channel, RGBA, and no interlacing.
  put_chunk("IHDR", header);

  z_stream stream{};
  if (deflateInit(&stream, 3) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ends(&stream, deflateEnd);
  Bytes packed(1 << 16);
  Bytes line(1 + std::size_t{4} * size.width);  // A zero, for no filter, comes first.
  for (int y = 0; y < size.height;) {
    const Image strip = rows_from(y);
    for (int row = 0; row < strip.height; ++row) {
      std::memcpy(&line[1], &strip.rgba[row * (line.size() - 1)], line.size() - 1);
      stream.next_in = line.data();
      stream.avail_in = static_cast<uInt>(line.size());
      const int flush = ++y == size.height ? Z_FINISH : Z_NO_FLUSH;
      do {
        stream.next_out = packed.data();
        stream.avail_out = static_cast<uInt>(packed.size());
        deflate(&stream, flush);
        if (stream.next_out != packed.data()) put_chunk("IDAT", {packed.data(), stream.next_out});
      } while (stream.avail_out == 0);
    }
  }
  put_chunk("IEND", {});
  return file;
}

PixelSize rendered_cell_size(const Map& map, const RenderOptions& options) {
  return options.tile_size > 0 ? PixelSize{options.tile_size, options.tile_size} : cell_size(map);
}

}  // namespace

Image render_rows(const Map& map, const Image& atlas, int first_row, int rows, const RenderOptions& options) {
  const PixelSize own = cell_size(map);
  const PixelSize drawn = rendered_cell_size(map, options);
  Image image = blank_image(map.grid.width() * drawn.width, rows * drawn.height);
  const auto place_of = [&](Cell cell) {
    return PixelRect{cell.x * drawn.width, (cell.y - first_row) * drawn.height, drawn.width, drawn.height};
  };
  std::vector<Quad> quads;
  std::array<QuadAxis, 2> axes;
  ThingLayer things{.grid = &map.grid};
  for (std::size_t index = 0; index < map.thing_names.size(); ++index)
    things.looks[static_cast<std::size_t>(thing_at(index))] = thing_look_named(map.thing_names[index]);
  for (int index = 0; index < rows * map.grid.width(); ++index) {
    const Cell cell{index % map.grid.width(), first_row + index / map.grid.width()};
    const PixelRect place = place_of(cell);
    quads.clear();
    for (const Depth depth : {Depth::below, Depth::above}) append_quads(map, cell, depth, options.time, quads);
    draw_quads(image, place, quads, atlas, own, axes);
    if (options.theme_tiles == nullptr) continue;
    quads.clear();
    append_flat_thing(things, cell, options.time, quads);
    if (const std::optional<Quad> standing = standing_thing(things, cell, things.at(cell))) quads.push_back(*standing);
    draw_quads(image, place, quads, *options.theme_tiles, {tileset::side, tileset::side}, axes);
  }
  for (const Marker& marker : map.markers) {
    const bool in_rows = marker.cell.y >= first_row && marker.cell.y < first_row + rows;
    if (options.markers && in_rows) draw_marker(image, place_of(marker.cell), marker);
  }
  return image;
}

Bytes render_png(const Map& map, const Image& atlas, const RenderOptions& options) {
  const PixelSize cell = rendered_cell_size(map, options);
  const PixelSize size{map.grid.width() * cell.width, map.grid.height() * cell.height};
  if (std::int64_t{size.width} * size.height > most_rendered_pixels) {
    const auto fitting = std::sqrt(most_rendered_pixels / std::ssize(map.grid.cells()));
    throw Error("the picture would be {} x {} pixels, too many to open: add --tile-size {}, or less", size.width,
                size.height, static_cast<int>(fitting));
  }
  return write_png(size, [&](int y) { return render_rows(map, atlas, y / cell.height, 1, options); });
}

Bytes encode_png(const Image& image) {
  return write_png({image.width, image.height}, [&](int) { return image; });
}

}  // namespace gridfire
