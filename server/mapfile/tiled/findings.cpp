#include "server/mapfile/tiled/findings.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_lines_of_findings = 60;

void add_line(std::vector<std::string>& lines, std::string line) {
  if (lines.size() < most_lines_of_findings && std::ranges::find(lines, line) == lines.end()) {
    lines.push_back(lines.size() + 1 < most_lines_of_findings ? std::move(line) : "and more");
  }
}

}  // namespace

TiledFindings::TiledFindings(Cell first, int width, int height) {
  draft_.map.grid = Grid(width, height);
  draft_.layout.name_of = [first](Cell cell) { return cell_coordinates(cell + first); };
  on_wall_layer_.resize(grid().cells().size());
  on_water_layer_.resize(grid().cells().size());
}

TiledFindings::Rule& TiledFindings::rule(const std::string& source, Ground ground, Evidence evidence) {
  return rules_.try_emplace({ground, source}, Rule{ground, evidence}).first->second;
}

void TiledFindings::mark(Cell first, int length, Rule& rule) {
  if (!grid().contains(first)) return;
  rule.is_used = true;
  const Ground ground = rule.ground;
  if (rule.evidence == Evidence::stated) {
    for (Ground& cell : draft_.map.grid.run(first, length)) cell = cell == Ground::wall ? cell : ground;
    return;
  }
  std::vector<bool>& on_layer = rule.evidence == Evidence::wall_layer ? on_wall_layer_ : on_water_layer_;
  for (int i = 0; i < length; ++i) on_layer[grid().index(first) + i] = true;
}

void TiledFindings::cover(Cell cell) {
  if (grid().contains(cell)) on_water_layer_[grid().index(cell)] = false;
}

void TiledFindings::add_marker(Marker marker, Cell cell, const std::string& source, const MarkerArea& area) {
  if (area && !grid().contains(cell)) cell = area([](Cell) { return true; }).value_or(cell);
  const std::string_view kind = marker_kind_names[static_cast<int>(marker.kind)];
  if (!grid().contains(cell)) {
    return problem(fmt::format("the {} at {} is off the map, so it is not used", kind, draft_.layout.name_of(cell)));
  }
  if (draft_.map.markers.size() == max_markers) throw Error("a map has at most {} markers", max_markers);
  if (marker.name.size() > max_marker_name_bytes) {
    problem(fmt::format("the text of the {} at {} is cut short, as it has over {} bytes", kind,
                        draft_.layout.name_of(cell), max_marker_name_bytes));
    marker.name = clean_text(marker.name, max_marker_name_bytes);
  }
  ++marker_sources_[{marker.kind, source}];
  marker.cell = cell;
  if (area) draft_.layout.areas[draft_.map.markers.size()] = area;
  draft_.map.markers.push_back(std::move(marker));
}

void TiledFindings::add_thing(const TiledThing& thing, Cell cell) {
  if (grid().contains(cell)) put_thing(draft_.map, cell, thing.name, thing.link);
}

void TiledFindings::note(std::string text) { add_line(draft_.notes, std::move(text)); }
void TiledFindings::problem(std::string text) { add_line(draft_.problems, std::move(text)); }

MapDraft TiledFindings::finish() {
  const auto marks_walls = [&](Evidence evidence) {
    return std::ranges::any_of(rules_, [&](const auto& entry) {
      return entry.second.is_used && entry.second.ground == Ground::wall && entry.second.evidence == evidence;
    });
  };
  const bool states_walls = marks_walls(Evidence::stated);
  for (int y = 0; y < grid().height(); ++y) {
    for (int x = 0; x < grid().width(); ++x) {
      if (grid().at({x, y}) != Ground::grass) continue;
      if (on_water_layer_[grid().index({x, y})]) draft_.map.grid.set({x, y}, Ground::water);
      if (on_wall_layer_[grid().index({x, y})] && !states_walls) draft_.map.grid.set({x, y}, Ground::wall);
    }
  }
  grid().for_each_thing([&](Cell cell, ThingId) { draft_.map.grid.set(cell, Ground::grass); });
  if (!states_walls && !marks_walls(Evidence::wall_layer)) {
    note("no walls are marked: to mark some, paint them on a tile layer named \"collision\"");
  }
  for (const auto& [key, rule] : rules_) {
    if (!rule.is_used || (states_walls && rule.evidence == Evidence::wall_layer)) continue;
    note(fmt::format("{} from {}", rule.ground == Ground::wall ? "walls" : "water", key.second));
  }
  for (const auto& [key, count] : marker_sources_) {
    note(fmt::format("{} from {}", count_of_markers(count, key.first), key.second));
  }
  return std::move(draft_);
}

}  // namespace gridfire
