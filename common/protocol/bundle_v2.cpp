#include "common/protocol/bundle_v2.hpp"

#include "common/core/text.hpp"

namespace gridfire {

void read_bundled_things(BundleReader& reader, Map& map) {
  const Bytes outline = reader.read_outline();
  V1Bits in(outline);
  static_assert(theme_names.size() <= 16, "More themes need a new version of the bundle.");
  map.theme = static_cast<Theme>(in.number(4, static_cast<int>(last_theme)));
  for (int left = in.number(6); left > 0 && in.ok(); --left) map.thing_names.push_back(clean_text(in.text(5, 24), 24));
  for (int left = in.number(16, 50'000); left > 0 && in.ok(); --left) {
    const Cell cell{in.number(12), in.number(12)};
    in.require(map.grid.contains(cell));
    map.links[cell] = clean_text(in.text(5, 24), 24);
  }
  map.briefing = clean_text(in.text(8, 240), 240);
  for (int left = in.number(6, 32); left > 0 && in.ok(); --left) {
    const Cell cell{in.number(12), in.number(12)};
    in.require(map.grid.contains(cell));
    map.markers.push_back({.kind = MarkerKind::aim, .cell = cell, .name = clean_text(in.text(4, 15), 15)});
  }
  const bool has_things = in.flag();
  require_in_bundle(in.finished(), "its list of things cannot be read");
  if (!has_things) return;

  const Bytes things = reader.read(map.grid.cells().size());
  require_in_bundle(std::ranges::max(things) <= map.thing_names.size(), "it has an unknown kind of thing");
  for (Cell cell; cell.y < map.grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.grid.width(); ++cell.x) {
      map.grid.set_thing(cell, static_cast<ThingId>(things[map.grid.index(cell)]));
    }
  }
}

}  // namespace gridfire
