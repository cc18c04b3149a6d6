#include "common/map/map.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/map/named.hpp"

namespace gridfire {
namespace {

ThingId number_thing(Map& map, std::string_view name) {
  if (name.empty()) return ThingId::none;
  const std::size_t index = std::ranges::find(map.thing_names, name) - map.thing_names.begin();
  if (index == max_thing_kinds) throw Error("a map has at most {} kinds of thing", max_thing_kinds);
  if (index == map.thing_names.size()) map.thing_names.emplace_back(name);
  return thing_at(index);
}

}  // namespace

std::optional<Theme> theme_named(std::string_view word) { return named<Theme>(theme_names, folded(word)); }

void put_thing(Map& map, Cell cell, std::string_view name, std::string_view link) {
  if (std::max(name.size(), link.size()) > max_thing_name_bytes) {
    throw Error("the name of a thing or of its link is longer than {} bytes", max_thing_name_bytes);
  }
  // A client cleans what it downloads, and must be left with the same words. Folding may have made them unclean.
  const std::string clean_name = clean_text(name, max_thing_name_bytes);
  const std::string clean_link = clean_text(link, max_thing_name_bytes);
  map.grid.set_thing(cell, number_thing(map, clean_name));
  map.grid.set(cell, Ground::grass);
  map.links.erase(cell);
  if (clean_name.empty() || clean_link.empty()) return;
  if (map.links.size() == max_linked_things) throw Error("at most {} things may have a link", max_linked_things);
  map.links.emplace(cell, clean_link);
}

std::string_view thing_name_at(const Map& map, Cell cell) {
  const ThingId thing = map.grid.thing(cell);
  return thing == ThingId::none ? std::string_view() : map.thing_names[index_of(thing)];
}

std::string_view link_at(const Map& map, Cell cell) {
  const auto found = map.links.find(cell);
  return found == map.links.end() ? std::string_view() : found->second;
}

std::size_t count_things(const Map& map) {
  return map.grid.things().size() - std::ranges::count(map.grid.things(), ThingId::none);
}

int count_markers(const Map& map, MarkerKind kind) {
  return static_cast<int>(std::ranges::count(map.markers, kind, &Marker::kind));
}

}  // namespace gridfire
