#include "server/mapfile/csv_headings.hpp"

#include <algorithm>
#include <set>

#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/csv_rows.hpp"

namespace gridfire {
namespace {

constexpr std::string_view briefing_key = "briefing:";
constexpr std::size_t most_heading_bytes = 1000;

bool is_briefing(std::string_view text) { return folded(text.substr(0, briefing_key.size())) == briefing_key; }

bool has_word(std::string_view cell) {
  const auto is_letter = [](char byte) { return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || (byte & 0x80) != 0; };
  return std::ranges::adjacent_find(cell, [&](char a, char b) { return is_letter(a) && is_letter(b); }) != cell.end();
}

/// Accepts "2031-04-01", "v1.2" and "-----", but not codes that have run together, such as "01;01;01".
bool is_date_or_rule(std::string_view cell) {
  if (cell.size() <= 3) return false;
  if (!is_digit(cell.front())) return true;
  const auto is_year = [](std::string_view text) {
    return text.starts_with("20") && std::ranges::all_of(text, is_digit);
  };
  return is_year(cell.substr(0, 4)) || is_year(cell.substr(cell.size() - 4));
}

}  // namespace

bool is_heading(const std::vector<std::string_view>& cells, bool follows_key) {
  if (std::ranges::any_of(cells, is_briefing)) return true;
  std::set<std::string_view> words;
  int codes = 0;
  int named_codes = 0;
  int filled = 0;
  std::string_view last;
  for (const std::string_view cell : cells) {
    if (cell.empty()) continue;
    ++filled;
    last = cell;
    if (const auto code = parse_code(cell)) {
      // Titles hold numbers such as 42, which were not always codes.
      if (code->thing != nullptr && code->argument.empty()) continue;
      ++(code->argument.empty() ? codes : named_codes);
      // "10 rooms" is more likely a title than a first row that holds only an enemy of the kind "rooms".
      if (!code->argument.empty() && (code->thing != nullptr || code->marker->names_a_kind())) follows_key = true;
    } else if (has_word(cell) && !words.insert(cell).second) {
      ++codes;
    }
  }
  if (!words.empty()) return codes <= std::ssize(words);
  // Alone in its row, "08 exit" is part of a key if the row above is.
  return named_codes == filled ? follows_key : filled == 1 && codes == 0 && !parse_code(last) && is_date_or_rule(last);
}

bool read_briefing(const std::vector<std::string_view>& cells, LoadedMap& loaded) {
  std::string row;
  for (const std::string_view cell : cells) {
    if (!cell.empty() && row.size() < most_heading_bytes)
      row.append(row.empty() ? "" : ", ").append(with_single_quotes(cell.substr(0, most_heading_bytes)));
  }
  if (!is_briefing(row)) return false;
  set_briefing(loaded,
               std::string_view(row).substr(std::min(row.find_first_not_of(" :,", briefing_key.size()), row.size())));
  return true;
}

void read_theme(const std::vector<std::string_view>& cells, LoadedMap& loaded) {
  constexpr std::string_view key = "theme";
  constexpr std::string_view marks = " \t:=,;|\"'";
  std::string row;
  for (const std::string_view cell : cells) row.append(cell.substr(0, 200)).append(",");
  row = folded(row);
  const std::size_t at = row.find(key);
  const std::size_t start = at == row.npos ? at : row.find_first_not_of(marks, at + key.size());
  if (start == row.npos || start == at + key.size()) return;
  const std::string word = row.substr(start, row.find_first_of(std::string(marks) + ".)", start) - start);
  // "Theme park" is only a title.
  const bool is_meant = at == row.find_first_not_of("# ") && row.find_first_not_of(' ', at + key.size()) < start;
  if (is_meant || theme_named(word)) set_theme(loaded, word);
}

}  // namespace gridfire
