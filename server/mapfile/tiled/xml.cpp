#include <pugixml.hpp>

#include <algorithm>

#include "common/core/error.hpp"
#include "server/mapfile/tiled/gids.hpp"
#include "server/mapfile/tiled/node.hpp"

namespace gridfire {
namespace {

/// pugixml builds its whole tree before we see any of it, at about 50 bytes for each tag or attribute.
constexpr int most_xml_parts = 4'000'000;

/// The elements that become nodes, and their tags.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> xml_tags{{{"tileset", "tilesets"},
                                                                                  {"tile", "tiles"},
                                                                                  {"tileoffset", "tileoffset"},
                                                                                  {"frame", "animation"},
                                                                                  {"layer", "layers"},
                                                                                  {"objectgroup", "layers"},
                                                                                  {"imagelayer", "layers"},
                                                                                  {"group", "layers"},
                                                                                  {"chunk", "chunks"},
                                                                                  {"object", "objects"}}};

class XmlConverter {
 public:
  explicit XmlConverter(TiledSource& source) : source_(source) {}

  TiledNode convert(pugi::xml_node element, std::string_view tag, std::size_t depth) {
    TiledNode node = source_.node_at(element.offset_debug(), std::string(tag), depth);
    const std::string_view name = element.name();
    if (tag.empty() || tag == "layers") node.set("type", name == "layer" ? "tilelayer" : std::string(name));
    absorb(node, element, depth);
    return node;
  }

 private:
  void absorb(TiledNode& node, pugi::xml_node element, std::size_t depth) {
    if (depth > max_tiled_nesting) node.refuse(fmt::format("nested more than {} deep", max_tiled_nesting));
    const std::string_view name = element.name();
    if (name == "property") {
      const pugi::xml_attribute value = element.attribute("value");
      node.set(property_field(element.attribute("name").value()), value ? value.value() : element.child_value());
    } else if (name == "image") {
      node.set("image", element.attribute("source").value());
      node.set("transparentcolor", element.attribute("trans").value());
    } else {
      for (const pugi::xml_attribute field : element.attributes()) node.set(field.name(), field.value());
    }
    const bool holds_tiles = name == "data" || name == "chunk";
    if (holds_tiles && !element.text().empty()) node.set("data", element.text().get());
    for (const pugi::xml_node child : element.children()) {
      if (holds_tiles && std::string_view(child.name()) == "tile") {
        node.gids.push_back(parse_gid(child.attribute("gid").as_string("0"), node));
      } else {
        add_child(node, child, depth + 1);
      }
    }
  }

  void add_child(TiledNode& node, pugi::xml_node child, std::size_t depth) {
    const std::string_view name = child.name();
    if (const auto* known = std::ranges::find(xml_tags, name, [](const auto& each) { return each.first; });
        known != xml_tags.end()) {
      // In JSON, a template's parts and a tile's shapes stand alone, under a singular name.
      const bool alone =
          node.tag.empty() ? node.text("type") == "template" : node.tag == "tiles" && name == "objectgroup";
      node.children.push_back(convert(child, alone ? name : known->second, depth));
    } else if (name == "properties" || name == "property" || name == "animation" || name == "image" || name == "data") {
      absorb(node, child, depth);
    } else if (name == "polygon" || name == "polyline") {
      node.set(std::string(name), child.attribute("points").value());
    } else if (name == "ellipse" || name == "capsule" || name == "point") {
      node.set(std::string(name), "true");
    } else if (name == "text") {
      node.set("text", child.text().get());
    }
  }

  TiledSource& source_;
};

}  // namespace

TiledNode parse_tiled_xml(std::string_view text, const std::filesystem::path& file) {
  TiledSource source(text, file);
  if (std::ranges::count_if(text, [](char letter) { return letter == '<' || letter == '='; }) > most_xml_parts) {
    source.refuse_at(0, fmt::format("the file has more than {} tags and attributes: in Map Properties, set Tile Layer "
                                    "Format to CSV or Base64",
                                    most_xml_parts));
  }
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size()); !result) {
    source.refuse_at(result.offset, fmt::format("broken XML ({}): save it again from Tiled", result.description()));
  }
  return XmlConverter(source).convert(document.document_element(), "", 0);
}

}  // namespace gridfire
