#include <nlohmann/json.hpp>

#include <istream>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/tiled/gids.hpp"
#include "server/mapfile/tiled/node.hpp"

namespace gridfire {
namespace {

/// Shows how far the parser has read, which nlohmann-json reports only for errors.
class JsonCursor : public std::streambuf {
 public:
  explicit JsonCursor(std::string_view text) {
    char* start = const_cast<char*>(text.data());  // A get area is only ever read.
    setg(start, start, start + text.size());
  }
  [[nodiscard]] std::size_t offset() const { return gptr() - eback(); }
};

/// Builds nodes as the text is parsed: a tree of JSON values would take 16 bytes for each tile.
class JsonConverter : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonConverter(TiledSource& source, const JsonCursor& cursor) : source_(source), cursor_(cursor) {}

  TiledNode root;

  bool null() override { return scalar(""); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t, const string_t& written) override { return scalar(written); }
  bool string(string_t& value) override { return scalar(std::move(value)); }
  bool binary(binary_t&) override { return false; }
  bool number_unsigned(number_unsigned_t value) override {
    return in_tile_list() && value <= UINT32_MAX ? add_gid(static_cast<std::uint32_t>(value))
                                                 : scalar(std::to_string(value));
  }
  bool key(string_t& name) override {
    open_.back().key = name.substr(0, 100);
    return true;
  }

  bool start_array(std::size_t) override {
    if (++innermost().arrays > max_tiled_nesting) refuse(fmt::format("nested more than {} deep", max_tiled_nesting));
    return true;
  }
  bool end_array() override {
    --open_.back().arrays;
    return true;
  }

  bool start_object(std::size_t) override {
    open_.push_back({source_.node_at(cursor_.offset(), open_.empty() ? "" : open_.back().key, open_.size())});
    return true;
  }
  bool end_object() override {
    TiledNode node = std::move(open_.back().node);
    open_.pop_back();
    if (open_.empty()) {
      root = std::move(node);
    } else {
      adopt(open_.back().node, std::move(node), open_.back().arrays > 0);
    }
    return true;
  }

  bool parse_error(std::size_t offset, const std::string&, const nlohmann::json::exception& error) override {
    std::string_view what = error.what();
    what = what.substr(std::min(what.size(), what.find(": ") + 2), 400);
    source_.refuse_at(offset - 1, fmt::format("broken JSON ({}): save it again from Tiled", clean_text(what, 160)));
  }

 private:
  struct OpenObject {
    TiledNode node;
    std::string key;
    int arrays = 0;
  };

  [[noreturn]] void refuse(std::string_view reason) { source_.refuse_at(cursor_.offset(), reason); }

  OpenObject& innermost() {
    if (open_.empty()) refuse("this JSON is not a file of Tiled's, which would start with {");
    return open_.back();
  }

  bool in_tile_list() { return innermost().arrays > 0 && open_.back().key == std::string_view("data"); }

  bool add_gid(std::uint32_t gid) {
    std::vector<std::uint32_t>& gids = open_.back().node.gids;
    if (gids.size() == max_layer_tiles) refuse("the layer has more tiles than the largest map");
    gids.push_back(gid);
    return true;
  }

  bool scalar(std::string value) {
    OpenObject& open = innermost();
    if (in_tile_list()) return add_gid(parse_gid(value, open.node));
    if (open.arrays == 0) open.node.set(open.key, std::move(value));
    return true;
  }

  static void add_properties(TiledNode& owner, const TiledNode& named_values) {
    for (const auto& [name, value] : named_values.fields) owner.set(property_field(name), value);
    for (const TiledNode& members : named_values.children) add_properties(owner, members);
  }

  /// Before Tiled 1.2, properties were keyed by name and tiles by number, where both are lists now.
  static void adopt(TiledNode& parent, TiledNode node, bool in_list) {
    if (node.tag == "properties" && in_list) {
      parent.set(property_field(node.text("name")), std::string(node.text("value")));
      for (const TiledNode& members : node.children) add_properties(parent, members);
    } else if (node.tag == "properties") {
      add_properties(parent, node);
    } else if ((node.tag == "tiles" || node.tag == "tileproperties") && !in_list) {
      for (TiledNode& entry : node.children) {
        TiledNode tile = node.tag == "tiles" ? entry : TiledNode{.file = entry.file, .line = entry.line};
        if (node.tag == "tileproperties") add_properties(tile, entry);
        tile.set("id", entry.tag);
        tile.tag = "tiles";
        parent.children.push_back(std::move(tile));
      }
    } else if (node.tag == "polygon" || node.tag == "polyline") {
      if (parent.fields.empty() || parent.fields.back().first != node.tag) parent.set(node.tag, "");
      parent.fields.back().second += fmt::format("{},{} ", node.text("x"), node.text("y"));
    } else if (node.tag == "text") {
      parent.set("text", std::string(node.text("text")));
    } else {
      parent.children.push_back(std::move(node));
    }
  }

  TiledSource& source_;
  const JsonCursor& cursor_;
  std::vector<OpenObject> open_;
};

}  // namespace

TiledNode parse_tiled_json(std::string_view text, const std::filesystem::path& file) {
  TiledSource source(text, file);
  JsonCursor cursor(text);
  std::istream stream(&cursor);
  JsonConverter converter(source, cursor);
  nlohmann::json::sax_parse(stream, &converter);
  return std::move(converter.root);
}

}  // namespace gridfire
