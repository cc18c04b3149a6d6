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

std::string_view trimmed(std::string_view text, std::string_view blanks) {
  text = text.substr(0, text.find_last_not_of(blanks) + 1);
  return text.substr(std::min(text.size(), text.find_first_not_of(blanks)));
}

/// Whether each part between separators is empty or one code. "10 0 0" is three codes, and not an enemy called "0 0".
bool is_separated_row(std::string_view line) {
  while (!line.empty()) {
    const std::string_view part = line.substr(0, line.find_first_of(separators));
    line.remove_prefix(std::min(line.size(), part.size() + 1));
    const std::string_view cell = trimmed(part, " \"");
    const std::optional<CellCode> code = parse_code(cell);
    const bool runs_on =
        code && !code->argument.empty() && parse_code(code->argument.substr(0, code->argument.find(' ')));
    if (!cell.empty() && (!code || runs_on)) return false;
  }
  return true;
}

/// Whether the first two words are codes, as in a row whose later cells have links or hints.
bool starts_with_codes(std::string_view line) {
  const std::string_view first = line.substr(0, line.find(' '));
  const std::string_view rest = trimmed(line.substr(first.size()), " ");
  return parse_code(first) && parse_code(rest.substr(0, rest.find(' ')));
}

/// Returns none for a title, and for a line that would suit any layout.
std::optional<GridLayout> layout_of(std::string_view line) {
  if (std::ranges::none_of(line, is_cell_symbol)) return std::nullopt;
  const bool has_separator = line.find_first_of(separators) != line.npos;
  if (is_separated_row(line)) return has_separator ? std::optional(GridLayout::separated) : std::nullopt;
  if (has_separator && is_digit(line.front()) && line.find_first_of(",;|") != line.npos) return GridLayout::separated;
  if (has_prose(line))
    return !has_separator && starts_with_codes(line) ? std::optional(GridLayout::spaced) : std::nullopt;
  const bool has_blank = line.find(' ') != line.npos;
  if (line.find_first_of(has_blank ? ",;|" : separators) != line.npos) return GridLayout::separated;
  return has_blank && line.find("##") == line.npos ? GridLayout::spaced : GridLayout::characters;
}

}  // namespace

GridLayout find_layout(std::string_view text) {
  std::array<int, 3> votes{};
  std::string_view line;
  for (text = trimmed(end_of(text), " \t\r\n\x1a"); !text.empty();) {
    const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    line = trimmed(text.substr(0, end), " \t");
    if (const auto layout = layout_of(line)) ++votes[static_cast<std::size_t>(*layout)];
    text.remove_prefix(std::min(text.size(), end + 1));
  }
  // Titles go above the grid, so a good last row settles it however many there are. The votes are for other files.
  const auto [separated, spaced, characters] = votes;
  if (is_separated_row(line) || separated * 2 >= spaced + characters) return GridLayout::separated;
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
