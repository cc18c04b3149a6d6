#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "server/mapfile/codes.hpp"
#include "server/mapfile/csv.hpp"

namespace gridfire {
namespace {

std::string csv_quoted(std::string_view words) {
  std::string cell;
  for (const char letter : words) cell.append(letter == '"' ? 2 : 1, letter);
  return words.find_first_of(",;|\"") == words.npos ? cell : '"' + cell + '"';
}

std::string csv_cell(int code, std::string_view words) {
  return csv_quoted(fmt::format("{:02}{}{}", code, words.empty() ? "" : " ", words));
}

std::string marker_cell(const Marker& marker) {
  const auto code_named = [&](std::string_view name) {
    return std::ranges::find_if(marker_codes, [&](const MarkerCode& code) {
      return code.kind == marker.kind && code.team == marker.team && code.name == name;
    });
  };
  if (const auto* own = code_named(marker.name); own != marker_codes.end()) return csv_cell(own->code, {});
  const auto* general = code_named({});
  return general != marker_codes.end() ? csv_cell(general->code, marker.name) : csv_cell(0, {});
}

std::string thing_cell(std::string_view name, std::string_view link) {
  const ThingCode& code = code_of_thing(name);
  if (!code.name.empty() && (code.linked || link.empty())) return csv_cell(code.code, link);
  return csv_cell(thing_codes.front().code, link.empty() ? std::string(name) : fmt::format("{} {}", name, link));
}

}  // namespace

std::string write_csv(const Map& map) {
  std::map<Cell, const Marker*> markers;
  for (const Marker& marker : map.markers) markers.emplace(marker.cell, &marker);
  auto marker = markers.begin();

  const Grid& grid = map.grid;
  std::string text = map.theme == Theme::meadow ? "" : fmt::format("theme: {}\n", name_of(map.theme));
  if (!map.briefing.empty()) text += csv_quoted("briefing: " + map.briefing) + '\n';
  text.reserve(grid.cells().size() * 3);
  for (Cell cell; cell.y < grid.height(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      if (marker != markers.end() && marker->first == cell) {
        text += marker_cell(*marker++->second);
      } else if (grid.thing(cell) != ThingId::none) {
        text += thing_cell(thing_name_at(map, cell), link_at(map, cell));
      } else {
        text += '0';
        text += static_cast<char>('0' + static_cast<int>(grid.at(cell)));
      }
      text += cell.x + 1 == grid.width() ? '\n' : ',';
    }
  }
  return text;
}

}  // namespace gridfire
