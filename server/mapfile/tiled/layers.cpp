#include "server/mapfile/tiled/layers.hpp"

#include "server/mapfile/tiled/gids.hpp"

namespace gridfire {
namespace {

void add_layers(const TiledLayer& group, int depth, std::vector<TiledLayer>& layers) {
  if (depth > max_tiled_group_depth) {
    group.node->refuse(fmt::format("groups are nested more than {} deep", max_tiled_group_depth));
  }
  for (const TiledNode& node : group.node->all("layers")) {
    const std::string_view type = node.text("type");
    TiledLayer layer{.node = &node,
                     .meaning = meaning_of_layer(node, group.meaning),
                     .offset = group.offset + Position{node.number("offsetx"), node.number("offsety")}};
    // Before Tiled 0.15, an image layer had a place instead of an offset.
    if (type == "imagelayer" && node.find("offsetx") == nullptr) {
      layer.offset = layer.offset + Position{node.number("x"), node.number("y")};
    }
    layer.brush = {.tint = tinted(group.brush.tint, node.colour("tintcolor").value_or(no_tint)),
                   .opacity = group.brush.opacity * std::clamp(node.number("opacity", 1), 0.0, 1.0),
                   .depth = layer.meaning.is_above ? Depth::above : Depth::below};
    layer.is_drawn = group.is_drawn && node.flag("visible", true) && !layer.meaning.is_collision;
    if (type == "group") {
      add_layers(layer, depth + 1, layers);
    } else if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer") {
      node.refuse(fmt::format("its type {} is none that Tiled has", quoted_text(type)));
    } else if (layers.size() == max_tiled_layers) {
      node.refuse(fmt::format("a map has at most {} layers", max_tiled_layers));
    } else {
      layers.push_back(std::move(layer));
    }
  }
}

TiledExtent extent_of_chunk(const TiledNode& chunk) {
  return {{chunk.integer("x", -max_tiled_number, max_tiled_number),
           chunk.integer("y", -max_tiled_number, max_tiled_number)},
          chunk.integer("width", 1, max_map_side),
          chunk.integer("height", 1, max_map_side)};
}

TiledExtent box_around_chunks(const TiledNode& map, const std::vector<TiledLayer>& layers) {
  Cell low{INT32_MAX, INT32_MAX};
  Cell high{INT32_MIN, INT32_MIN};
  for (const TiledLayer& layer : layers) {
    for (const TiledNode& chunk : layer.node->all("chunks")) {
      const auto [first, width, height] = extent_of_chunk(chunk);
      low = {std::min(low.x, first.x), std::min(low.y, first.y)};
      high = {std::max(high.x, first.x + width), std::max(high.y, first.y + height)};
    }
  }
  if (low.x > high.x) return {};
  const Cell size = high - low;
  if (std::max(size.x, size.y) > max_map_side) {
    map.refuse(fmt::format("its tiles spread over {0} x {1} cells, and a map is at most {2} x {2}", size.x, size.y,
                           max_map_side));
  }
  return {low, size.x, size.y};
}

}  // namespace

std::vector<TiledLayer> flatten_layers(const TiledNode& map) {
  std::vector<TiledLayer> layers;
  add_layers({.node = &map}, 0, layers);
  return layers;
}

TiledExtent extent_of(const TiledNode& map, const std::vector<TiledLayer>& layers) {
  TiledExtent extent = map.flag("infinite") ? box_around_chunks(map, layers) : TiledExtent{};
  if (extent.width == 0) extent = {{}, map.integer("width", 1, max_map_side), map.integer("height", 1, max_map_side)};
  const auto tile_layers =
      std::ranges::count(layers, "tilelayer", [](const auto& each) { return each.node->text("type"); });
  if (tile_layers * extent.width * extent.height > max_tiled_tiles) {
    map.refuse(fmt::format("it has {} tile layers of {} x {} cells, and a map has at most {} million tiles: merge some",
                           tile_layers, extent.width, extent.height, max_tiled_tiles / 1'000'000));
  }
  return extent;
}

std::vector<std::uint32_t> gids_of(const TiledNode& layer, const TiledExtent& extent) {
  const auto cells_in = [](const TiledExtent& area) { return static_cast<std::size_t>(area.width) * area.height; };
  std::vector<std::uint32_t> gids;
  std::size_t decoded = 0;
  const auto lay = [&](const TiledNode& holder, const TiledExtent& area) {
    const Cell from = area.first - extent.first;
    decoded += cells_in(area);
    if (from.x < 0 || from.y < 0 || from.x + area.width > extent.width || from.y + area.height > extent.height ||
        decoded > cells_in(extent)) {
      layer.refuse(fmt::format("its tiles do not fit the map's {} x {} cells", extent.width, extent.height));
    }
    std::vector<std::uint32_t> part = decode_gids(layer, holder, cells_in(area));
    if (part.size() == cells_in(extent)) return gids.swap(part);
    gids.resize(cells_in(extent));
    for (std::ptrdiff_t y = 0; y < area.height; ++y) {
      std::copy_n(part.begin() + y * area.width, area.width, gids.begin() + (from.y + y) * extent.width + from.x);
    }
  };
  for (const TiledNode& chunk : layer.all("chunks")) lay(chunk, extent_of_chunk(chunk));
  if (!layer.text("data").empty() || !layer.gids.empty()) {
    lay(layer,
        {{layer.integer("x", -max_map_side, max_map_side, 0), layer.integer("y", -max_map_side, max_map_side, 0)},
         layer.integer("width", 1, max_map_side, extent.width),
         layer.integer("height", 1, max_map_side, extent.height)});
  }
  return gids;
}

}  // namespace gridfire
