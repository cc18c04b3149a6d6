#pragma once

#include <map>

#include "server/mapfile/load.hpp"
#include "server/mapfile/tiled/node.hpp"

namespace gridfire {

/// The files that make up one Tiled map. Each is read once, and all count towards the same limits.
class TiledFiles {
 public:
  TiledFiles(const MapFileReader& read, const MapFileFinder& find) : read_(read), find_(find) {}

  const TiledNode& map(const std::filesystem::path& path);
  /// The tileset or template that a field of `from` names. `type` says which it must be.
  const TiledNode& linked(const TiledNode& from, std::string_view field, std::string_view type);

  /// The image of a tileset, a tile or an image layer, with its transparent colour cleared.
  const Image& image(const TiledNode& owner);
  /// Checks that the image is there and within the limits, without unpacking it.
  PixelSize measure(const TiledNode& owner);

  /// There is a line for each file that was not where the map says.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  const std::filesystem::path& locate(const TiledNode& from, std::string_view field);
  Bytes read_counted(const std::filesystem::path& path, std::size_t limit);
  const TiledNode& parse(const std::filesystem::path& path, const Bytes& bytes, std::string_view type);
  template <class Reader>
  auto read_image(const TiledNode& owner, Reader reader);

  const MapFileReader& read_;
  const MapFileFinder& find_;
  /// Where each file was found, by where it was said to be.
  std::map<std::filesystem::path, std::filesystem::path> locations_;
  std::vector<std::string> notes_;
  std::map<std::filesystem::path, TiledNode> documents_;
  std::map<std::filesystem::path, Bytes> image_files_;
  /// The key is the path and the transparent colour, or else the node that embeds the image.
  std::map<std::tuple<std::filesystem::path, std::optional<Rgba>, const TiledNode*>, Image> images_;
  int files_ = 0;
  std::size_t bytes_ = 0;
  std::int64_t pixels_ = 0;
};

inline bool has_image(const TiledNode& node) { return !node.text("image").empty() || !node.text("data").empty(); }

}  // namespace gridfire
