#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.hpp"
#include "server/mapfile/pixels.hpp"

namespace gridfire {

constexpr std::size_t max_tiled_file_bytes = std::size_t{128} << 20;
/// These limit the elements, or the JSON objects and arrays, in one file.
constexpr int max_tiled_nesting = 100;
constexpr int max_tiled_nodes = 500'000;
constexpr int max_tiled_fields = 1000;
/// No place, offset or size in pixels is larger, so sums of them fit an `int`.
constexpr int max_tiled_number = 10'000'000;

/// An error that already says which file and line it is about.
class TiledError : public Error {
 public:
  using Error::Error;
};

/// A map, tileset, tile, layer, chunk or object, whichever syntax it was written in. Tags and fields have the names of
/// Tiled's JSON format, with these changes:
/// - a custom property is a field named by `property_field`, and so are the members of a property that is a class;
/// - "polygon" and "polyline" are fields that hold "x,y x,y", and a text object's words are its field "text";
/// - tiles written out as numbers are in `gids`, and an embedded image is in the field "data".
struct TiledNode {
  std::string tag;
  std::shared_ptr<const std::filesystem::path> file;
  int line = 0;
  std::vector<std::pair<std::string, std::string>> fields;
  std::vector<TiledNode> children;
  std::vector<std::uint32_t> gids;
  /// An object's template, which supplies the fields that it lacks.
  const TiledNode* base = nullptr;

  void set(std::string name, std::string value);

  [[nodiscard]] const std::string* find(std::string_view name) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name, double absent = 0) const;
  /// Refuses a value outside `low` to `high`, and a missing one unless `absent` is given.
  [[nodiscard]] int integer(std::string_view name, int low, int high, std::optional<int> absent = {}) const;
  [[nodiscard]] bool flag(std::string_view name, bool absent = false) const;
  /// Reads #RRGGBB or #AARRGGBB.
  [[nodiscard]] std::optional<Rgba> colour(std::string_view name) const;
  /// Reads a path that is relative to the file that this node is in.
  [[nodiscard]] std::filesystem::path path(std::string_view name) const;
  /// Tiled 1.9 wrote "class" where the others write "type".
  [[nodiscard]] std::string_view class_name() const;

  [[nodiscard]] auto all(std::string_view wanted) const {
    return children | std::views::filter([wanted](const TiledNode& child) { return child.tag == wanted; });
  }
  [[nodiscard]] const TiledNode* first(std::string_view wanted) const;

  /// Gives text such as `layer "Ground"`, for messages.
  [[nodiscard]] std::string title() const;
  /// Throws `TiledError` with the file, the line and the title.
  [[noreturn]] void refuse(std::string_view reason) const;
};

/// A dot and then the name's letters and digits in lower case, so that "isSolid" and "is_solid" are one property.
std::string property_field(std::string_view name);

std::optional<double> parse_tiled_number(std::string_view text);

/// A stranger's text, in quotes, fit for a message.
std::string quoted_text(std::string_view text);

/// Counts lines up to places in a text, quickly if the places ascend.
class TiledSource {
 public:
  TiledSource(std::string_view text, const std::filesystem::path& file);

  /// A new node that starts at `offset`. Refuses the file once it has too many, or if `depth` is too great.
  TiledNode node_at(std::size_t offset, std::string tag, std::size_t depth);
  [[noreturn]] void refuse_at(std::size_t offset, std::string_view reason);

 private:
  void move_to(std::size_t offset);

  std::string_view text_;
  std::shared_ptr<const std::filesystem::path> file_;
  std::size_t offset_ = 0;
  int line_ = 1;
  int nodes_ = 0;
};

/// The root's field "type" is "map", "tileset" or "template", unless an old JSON file leaves it out.
TiledNode parse_tiled_xml(std::string_view text, const std::filesystem::path& file);
TiledNode parse_tiled_json(std::string_view text, const std::filesystem::path& file);

}  // namespace gridfire
