#pragma once

#include "server/mapfile/tiled/files.hpp"
#include "server/mapfile/tiled/meaning.hpp"
#include "server/mapfile/tiled/painter.hpp"
#include "server/mapfile/tiled/shapes.hpp"

namespace gridfire {

class Tileset;

struct TiledTile {
  Tileset* tileset = nullptr;
  int id = 0;
  TiledMeaning meaning;
  /// Each shape comes with its place in the tile's pixels.
  std::vector<std::pair<TiledShape, Affine>> collision_shapes;
};

/// Tiles are worked out when first asked for, so an image that is never drawn is never unpacked.
class Tileset {
 public:
  Tileset(const TiledNode& node, TiledFiles& files);

  const TiledTile& tile(int id);
  /// Throws `Error` if the tileset has no such tile, as `picture` does.
  PixelSize size_of(int id);
  const TiledPicture& picture(int id);

  /// Its tiles only stand in, in the editor, for the built-in ones.
  [[nodiscard]] bool is_placeholder() const { return node_.flag(".placeholder"); }
  /// The size at which a tile is drawn on a tile layer.
  Position size_on_layer(int id, PixelSize cell);
  /// The point of a tile object that its x and y give, from (0, 0) for top left to (1, 1) for bottom right.
  [[nodiscard]] Position object_anchor() const;
  /// Leads from a tile's pixels into a box of `size` at the origin, flipped as `gid` says.
  Affine placement(int id, std::uint32_t gid, Position size);

  /// Throws `Error` if the one image that all its tiles are cut from is missing or too large.
  void check_image();

 private:
  ImageView view_of(int id);

  const TiledNode& node_;
  TiledFiles& files_;
  Position offset_;
  /// An old JSON file describes a tile in two places.
  std::multimap<int, const TiledNode*> described_;
  std::map<int, TiledTile> tiles_;
  std::map<int, TiledPicture> pictures_;
};

/// The tilesets of a map and of its templates.
class Tilesets {
 public:
  Tilesets(const TiledNode& map, TiledFiles& files);

  /// `document` is the map or the template whose tilesets the gid counts through.
  const TiledTile& tile(const TiledNode& document, std::uint32_t gid);
  /// Returns a line for each tileset or image that cannot be read. The map needs none of them, or `tile` would have
  /// thrown.
  std::vector<std::string> broken_files();

 private:
  const std::map<int, Tileset*>& numbering_of(const TiledNode& document);

  TiledFiles& files_;
  std::map<const TiledNode*, std::unique_ptr<Tileset>> tilesets_;
  std::vector<Tileset*> in_order_;
  /// The error of each tileset that cannot be read, by its document and first gid.
  std::map<std::pair<const TiledNode*, int>, std::string> unreadable_;
  /// Each document's tilesets, by first gid. An unreadable one is null.
  std::map<const TiledNode*, std::map<int, Tileset*>> numberings_;
};

}  // namespace gridfire
