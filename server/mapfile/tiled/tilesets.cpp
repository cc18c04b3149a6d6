#include "server/mapfile/tiled/tilesets.hpp"

#include "server/mapfile/decode_image.hpp"
#include "server/mapfile/tiled/gids.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_tilesets = 1000;
constexpr std::size_t most_descriptions = 2;

}  // namespace

Tileset::Tileset(const TiledNode& node, TiledFiles& files) : node_(node), files_(files) {
  if (const TiledNode* offset = node.first("tileoffset")) offset_ = {offset->number("x"), offset->number("y")};
  for (const TiledNode& tile : node.all("tiles")) {
    const int id = tile.integer("id", 0, max_tiled_number);
    // Each use of a tile goes through all its descriptions.
    if (described_.count(id) == most_descriptions)
      node.refuse(fmt::format("it describes its tile {} more than twice", id));
    described_.emplace(id, &tile);
  }
}

const TiledTile& Tileset::tile(int id) {
  const auto [entry, is_new] = tiles_.try_emplace(id, TiledTile{this, id});
  TiledTile& tile = entry->second;
  if (tiles_.size() > max_art_sprites) throw Error("the map uses more than {} tiles of one tileset", max_art_sprites);
  for (auto [each, end] = described_.equal_range(id); is_new && each != end; ++each) {
    const TiledNode& node = *each->second;
    if (TiledMeaning meaning = meaning_of(node); meaning.ground || meaning.marker || meaning.thing)
      tile.meaning = std::move(meaning);
    for (const TiledNode& group : node.all("objectgroup")) {
      for (const TiledNode& object : group.all("objects")) {
        TiledShape shape = shape_of(object);
        if (shape.corners.size() > 1) tile.collision_shapes.emplace_back(std::move(shape), placement_of(object));
      }
    }
  }
  return tile;
}

ImageView Tileset::view_of(int id) {
  if (has_image(node_)) {
    const Image& image = files_.image(node_);
    const auto [width, height] = size_of(id);
    const int margin = node_.integer("margin", 0, max_image_side, 0);
    const int spacing = node_.integer("spacing", 0, max_image_side, 0);
    const int columns = std::max(0, image.width - margin + spacing) / (width + spacing);
    const int count = columns * (std::max(0, image.height - margin + spacing) / (height + spacing));
    if (id >= count) {
      node_.refuse(
          fmt::format("the map uses its tile {}, but its image has only {}: is it the right image?", id, count));
    }
    return {&image,
            {margin + id % columns * (width + spacing), margin + id / columns * (height + spacing), width, height}};
  }
  for (auto [each, end] = described_.equal_range(id); each != end; ++each) {
    const TiledNode& tile = *each->second;
    if (!has_image(tile)) continue;
    const Image& image = files_.image(tile);
    const int x = tile.integer("x", 0, image.width - 1, 0);
    const int y = tile.integer("y", 0, image.height - 1, 0);
    return {&image,
            {x, y, tile.integer("width", 1, image.width - x, image.width - x),
             tile.integer("height", 1, image.height - y, image.height - y)}};
  }
  node_.refuse(fmt::format("the map uses its tile {}, which it does not have: erase that tile in Tiled", id));
}

PixelSize Tileset::size_of(int id) {
  if (has_image(node_))
    return {node_.integer("tilewidth", 1, max_image_side), node_.integer("tileheight", 1, max_image_side)};
  const PixelRect part = view_of(id).part;
  return {part.width, part.height};
}

const TiledPicture& Tileset::picture(int id) {
  TiledPicture& picture = pictures_[id];
  if (!picture.frames.empty()) return picture;
  picture.size = size_of(id);
  for (auto [each, end] = described_.equal_range(id); each != end; ++each) {
    for (const TiledNode& frame : each->second->all("animation")) {
      // In Tiled, a frame without a duration stops the animation.
      const int duration = frame.integer("duration", 0, max_tiled_number);
      picture.frames.push_back({view_of(frame.integer("tileid", 0, max_tiled_number)),
                                duration == 0 ? max_frame_ms : std::min(duration, max_frame_ms)});
    }
  }
  if (picture.frames.empty()) picture.frames.push_back({view_of(id)});
  return picture;
}

Position Tileset::size_on_layer(int id, PixelSize cell) {
  const PixelSize size = node_.text("tilerendersize") == "grid" ? cell : size_of(id);
  return {1.0 * size.width, 1.0 * size.height};
}

Position Tileset::object_anchor() const {
  const std::string_view anchor = node_.text("objectalignment");
  if (anchor.empty() || anchor == "unspecified") return {0, 1};
  return {anchor.ends_with("left")    ? 0
          : anchor.ends_with("right") ? 1
                                      : 0.5,
          anchor.starts_with("top")      ? 0
          : anchor.starts_with("bottom") ? 1
                                         : 0.5};
}

Affine Tileset::placement(int id, std::uint32_t gid, Position size) {
  const auto [width, height] = size_of(id);
  Position scale{size.x / width, size.y / height};
  if (node_.text("fillmode") == "preserve-aspect-fit") scale.x = scale.y = std::min(scale.x, scale.y);
  Position centre = size * 0.5 + Affine::scaling(scale)(offset_);
  Affine place = Affine::moving({width * -0.5, height * -0.5}).then(Affine::scaling(scale));
  if ((gid & gid_flip_diagonal) != 0) {
    // The box lies on its side now, and keeps its bottom left corner.
    place = place.then({.right = {0, 1}, .down = {1, 0}});
    centre = centre + Position{1, 1} * ((size.y - size.x) / 2);
  }
  const Position flips{(gid & gid_flip_x) != 0 ? -1.0 : 1.0, (gid & gid_flip_y) != 0 ? -1.0 : 1.0};
  return place.then(Affine::scaling(flips)).then(Affine::moving(centre));
}

void Tileset::check_image() {
  if (has_image(node_)) files_.measure(node_);
}

Tilesets::Tilesets(const TiledNode& map, TiledFiles& files) : files_(files) { numbering_of(map); }

const std::map<int, Tileset*>& Tilesets::numbering_of(const TiledNode& document) {
  const auto [numbering, is_new] = numberings_.try_emplace(&document);
  if (!is_new) return numbering->second;
  for (const TiledNode& entry : document.children) {
    if (entry.tag != "tilesets" && entry.tag != "tileset") continue;
    // ":/" names a tileset inside Tiled itself, which is for automapping rules and has nothing to draw.
    const bool is_linked = !entry.text("source").empty() && !entry.text("source").starts_with(":/");
    const int first_gid = entry.integer("firstgid", 1, max_tiled_number);
    const auto check_count = [&] {
      if (tilesets_.size() + unreadable_.size() <= most_tilesets) return;
      entry.refuse(fmt::format("a map has at most {} tilesets", most_tilesets));
    };
    const TiledNode* node = &entry;
    try {
      if (is_linked) node = &files_.linked(entry, "source", "tileset");
    } catch (const Error& error) {
      unreadable_[{&document, first_gid}] = error.what();
      numbering->second.emplace(first_gid, nullptr);
      check_count();
      continue;
    }
    std::unique_ptr<Tileset>& tileset = tilesets_[node];
    check_count();
    if (!tileset) {
      tileset = std::make_unique<Tileset>(*node, files_);
      in_order_.push_back(tileset.get());
    }
    numbering->second[first_gid] = tileset.get();
  }
  return numbering->second;
}

const TiledTile& Tilesets::tile(const TiledNode& document, std::uint32_t gid) {
  const auto& numbering = numbering_of(document);
  const auto number = static_cast<int>(gid & gid_number_bits);
  const auto after = numbering.upper_bound(number);
  if (after == numbering.begin()) throw Error("tile {} is in none of the map's tilesets", number);
  const auto [first_gid, tileset] = *std::prev(after);
  if (tileset == nullptr) throw TiledError("{}", unreadable_.at({&document, first_gid}));
  return tileset->tile(number - first_gid);
}

std::vector<std::string> Tilesets::broken_files() {
  std::vector<std::string> broken;
  broken.reserve(unreadable_.size());
  for (const auto& [place, why] : unreadable_) broken.push_back("remove an unused tileset in Tiled: " + why);
  for (Tileset* tileset : in_order_) {
    try {
      tileset->check_image();
    } catch (const Error& error) {
      broken.emplace_back(error.what());
    }
  }
  return broken;
}

}  // namespace gridfire
