#include "server/mapfile/codes.hpp"

#include <algorithm>

#include "common/core/text.hpp"
#include "common/map/aim.hpp"

namespace gridfire {

std::optional<CellCode> parse_code(std::string_view cell) {
  // Spreadsheet users keep a leading zero in these two ways.
  if (cell.starts_with('\'')) cell.remove_prefix(1);
  if (cell.size() > 3 && cell.starts_with("=\"") && cell.ends_with('"')) cell = cell.substr(2, cell.size() - 3);
  if (cell.size() == 1 && !is_digit(cell[0])) {
    if (cell == "P" || cell == "p") return CellCode{.marker = marker_codes.data()};
    const std::size_t ground = ground_symbols.find(cell[0]);
    return ground == cell.npos ? std::nullopt : std::optional(CellCode{.ground = static_cast<Ground>(ground)});
  }
  int number = 0;
  std::size_t digits = 0;
  for (; digits < cell.size() && digits < 2 && is_digit(cell[digits]); ++digits)
    number = number * 10 + cell[digits] - '0';
  if (digits == 0) return std::nullopt;
  std::string_view rest = cell.substr(digits);
  if (rest == ".0" || rest == ".00") rest = {};
  if (number <= static_cast<int>(Ground::water)) {
    return rest.empty() ? std::optional(CellCode{.ground = static_cast<Ground>(number)}) : std::nullopt;
  }
  const auto marker = std::ranges::find(marker_codes, number, &MarkerCode::code);
  const auto* thing = std::ranges::find(thing_codes, number, &ThingCode::code);
  CellCode code{.marker = marker != marker_codes.end() ? &*marker : nullptr,
                .thing = thing != thing_codes.end() ? thing : nullptr};
  if (code.marker == nullptr && code.thing == nullptr) return std::nullopt;
  if (code.marker != nullptr && code.marker->kind == MarkerKind::aim) {
    // Only an aim's own names count, so that a title such as "60 seconds" stays one.
    const std::optional<Aim> aim =
        aim_named(folded(rest.substr(std::min(rest.find_first_not_of(" :\xc2\xa0"), rest.size()))));
    return aim ? std::optional(CellCode{.marker = code.marker, .argument = name_of(*aim)}) : std::nullopt;
  }
  if (rest.empty()) return thing != thing_codes.begin() ? std::optional(code) : std::nullopt;
  const std::size_t gap = rest.starts_with(no_break_space)   ? no_break_space.size()
                          : rest[0] == ' ' || rest[0] == ':' ? 1
                                                             : 0;
  if (!code.takes_words() || gap == 0) return std::nullopt;
  // "10 00" is two cells whose separator was lost, but links are often numbered.
  const bool is_number = rest.size() <= 3 && is_digit(rest.back()) && (rest.size() == 2 || is_digit(rest[1]));
  if (is_number && (code.marker != nullptr || rest[1] == '0')) return std::nullopt;
  code.argument = rest.substr(gap);
  return code;
}

const ThingCode& code_of_thing(std::string_view name) {
  const auto* found = std::ranges::find(thing_codes, name, &ThingCode::name);
  return found != thing_codes.end() ? *found : thing_codes.front();
}

std::string count_of_markers(std::ptrdiff_t count, MarkerKind kind) {
  const std::string singular(marker_kind_names[static_cast<int>(kind)]);
  return std::to_string(count) + " " + (count == 1 ? singular : kind == MarkerKind::enemy ? "enemies" : singular + "s");
}

std::string spreadsheet_name(Cell cell) {
  std::string letters;
  for (int column = cell.x; column >= 0; column = column / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  }
  return letters + std::to_string(cell.y + 1);
}

}  // namespace gridfire
