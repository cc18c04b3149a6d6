#include "server/mapfile/grid_layout.hpp"

#include <algorithm>
#include <array>

#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

constexpr std::string_view separators = ",;\t|";

std::string_view end_of(std::string_view text) {
  return text.substr(text.size() - std::min<std::size_t>(text.size(), 65'536));
}

bool is_cell_symbol(char letter) { return is_digit(letter) || ground_symbols.find(letter) != ground_symbols.npos; }

/// Whether three letters stand together. A run of one letter, such as "XXX", is more likely part of a grid.
bool has_prose(std::string_view line) {
  int run = 0;
  char before = 0;
  for (const char letter : line) {
    const bool is_letter = ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter & 0xc0) == 0xc0;
    if ((letter & 0xc0) == 0x80) continue;
    run = !is_letter ? 0 : letter == before && (letter & 0x80) == 0 ? run : run + 1;
    if (run == 3) return true;
    before = letter;
  }
  return false;
}

/// Whether tabs part the cells, and any spaces are only padding beside them. The line has no blanks at its ends.
bool is_tab_separated(std::string_view line) {
  for (std::size_t at = line.find(' '); at != line.npos; at = line.find(' ', at)) {
    const std::size_t end = line.find_first_not_of(' ', at);
    if (line[at - 1] != '\t' && line[end] != '\t') return false;
    at = end;
  }
  return line.find('\t') != line.npos;
}

/// Returns none for a line that would suit any layout.
std::optional<GridLayout> layout_of(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  if (std::ranges::none_of(line, is_cell_symbol)) return std::nullopt;
  const auto count = [&](std::string_view letters) {
    return std::ranges::count_if(line, [&](char letter) { return letters.find(letter) != letters.npos; });
  };
  if (has_prose(line)) return count(separators) >= 3 ? std::optional(GridLayout::separated) : std::nullopt;
  if (count(",;|") > 0 || is_tab_separated(line)) return GridLayout::separated;
  if (parse_code(line)) return std::nullopt;
  if (count(" ") == 0 || line.find("##") != line.npos) {
    return line.size() > 2 || !is_digit(line.back()) ? std::optional(GridLayout::characters) : std::nullopt;
  }
  return GridLayout::spaced;
}

}  // namespace

GridLayout find_layout(std::string_view text) {
  std::array<int, 3> votes{};
  for (text = end_of(text); !text.empty();) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (const auto layout = layout_of(line)) ++votes[static_cast<std::size_t>(*layout)];
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  const auto [separated, spaced, characters] = votes;
  if (separated * 2 >= spaced + characters) return GridLayout::separated;
  // Where blanks stand for grass, only the top and bottom walls show that each character is a cell.
  return characters >= 2 || characters > spaced ? GridLayout::characters : GridLayout::spaced;
}

char find_separator(std::string_view text) {
  std::array<int, separators.size()> after_number{};
  std::array<int, separators.size()> anywhere{};
  char before = 0;
  for (const char letter : end_of(text)) {
    if (const std::size_t choice = separators.find(letter); choice != separators.npos) {
      after_number[choice] += is_digit(before) ? 1 : 0;
      ++anywhere[choice];
    }
    if (letter != ' ' && letter != '"') before = letter;
  }
  const auto& votes = std::ranges::max(after_number) > 0 ? after_number : anywhere;
  return separators[std::ranges::max_element(votes) - votes.begin()];
}

bool is_caption(std::string_view line, GridLayout layout) {
  if (std::ranges::none_of(line, [](char letter) { return is_cell_symbol(letter) || letter == 'P'; })) return true;
  if (layout == GridLayout::characters) return has_prose(line);
  // A row of a spaced grid may hold a hint's words, so only its start shows a title or a comment.
  line.remove_prefix(line.find_first_not_of(" \t"));
  const std::string_view first = line.substr(0, line.find_first_of(" \t"));
  return has_prose(first) || (first == "#" && has_prose(line) && line.find(" #") == line.npos);
}

}  // namespace gridfire
