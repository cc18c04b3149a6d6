#include "server/mapfile/csv.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/csv_headings.hpp"
#include "server/mapfile/csv_rows.hpp"

namespace gridfire {
namespace {

std::string marker_name(const CellCode& code) {
  if (code.argument.empty()) return std::string(code.marker->name);
  const std::string name = with_single_quotes(code.argument);
  return clean_text(code.marker->names_a_kind() ? folded(name) : name, max_marker_name_bytes);
}

/// Collects rows, and then finds the grid in them: the smallest rectangle around every filled cell.
class CsvGridReader {
 public:
  CsvGridReader(std::string_view text, const std::string& file) : text_(text), source_(text, file) {
    bool follows_key = false;
    while (source_.next()) {
      const auto& cells = source_.cells();
      const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
      if (first == cells.end()) {
        follows_key = false;
        if (!rows_.empty() && cells.size() > 1) rows_.push_back({.line = source_.line(), .row = source_.row()});
      } else if (rows_.empty() && is_heading(cells, follows_key)) {
        follows_key = is_digit(first->front());
        last_heading_ = source_.line();
        read_heading();
      } else {
        add_row(static_cast<int>(first - cells.begin()));
      }
    }
    if (rows_.empty()) {
      throw Error(
          "{} has no grid: a map is rows of 00 (grass), 01 (wall) and 02 (water) with commas between, or rows of . "
          "(grass), # (wall) and ~ (water)",
          file);
    }
  }

  MapDraft finish() {
    while (rows_.back().empty()) rows_.pop_back();
    check_row_lengths();
    // An author who leaves grass empty means an empty row as grass too. Anyone else means it as a gap.
    const bool leaves_grass_empty =
        std::ranges::any_of(rows_, [&](const Row& row) { return !row.empty() && row.filled < right_ - left_; });
    if (!leaves_grass_empty) std::erase_if(rows_, [](const Row& row) { return row.empty(); });
    if (std::ssize(rows_) > max_map_side) refuse_size(rows_[max_map_side], left_);

    MapDraft draft = std::move(draft_);
    draft.map.grid = Grid(right_ - left_, static_cast<int>(rows_.size()));
    std::vector<int> sheet_rows;
    for (const Row& row : rows_) {
      for (int x = row.first; x < row.end; ++x) {
        const Cell cell{x - left_, static_cast<int>(sheet_rows.size())};
        const std::size_t index = row.offset + x - row.first;
        draft.map.grid.set(cell, ground_[index]);
        if (index >= things_.size() || things_[index] == ThingId::none) continue;
        const auto link = links_.find(index);
        put_thing(draft.map, cell, thing_names_[index_of(things_[index])],
                  link != links_.end() ? std::string_view(link->second) : "");
      }
      sheet_rows.push_back(row.row);
    }
    for (Marker& marker : markers_) {
      const auto y = std::ranges::lower_bound(sheet_rows, marker.cell.y) - sheet_rows.begin();
      marker.cell = {marker.cell.x - left_, static_cast<int>(y)};
    }
    draft.map.markers = std::move(markers_);
    if (last_heading_ > 0) draft.notes.push_back(fmt::format("skipped the title or key up to line {}", last_heading_));
    if (not_utf8_) {
      draft.problems.push_back(
          fmt::format("letters are lost from cell {}, as the file is not UTF-8: save it as \"CSV UTF-8\"",
                      spreadsheet_name(*not_utf8_)));
    }
    draft.layout.name_of = [sheet_rows, left = left_](Cell cell) {
      return fmt::format("cell {} ({})", spreadsheet_name({cell.x + left, sheet_rows[cell.y]}), cell_coordinates(cell));
    };
    return draft;
  }

 private:
  struct Row {
    int line = 0;
    int row = 0;
    int cells = 0;  ///< Empty ones too.
    int filled = 0;
    int first = 0;  ///< The first filled column, and the one after the last.
    int end = 0;
    std::size_t offset = 0;  ///< Of `first`, in `ground_`.

    [[nodiscard]] bool empty() const { return filled == 0; }
  };

  void read_heading() {
    const auto& cells = source_.cells();
    if (!read_briefing(cells, draft_)) return read_theme(cells, draft_);
    for (int column = 0; column < std::ssize(cells); ++column) check_encoding(cells[column], column);
  }

  void check_encoding(std::string_view text, int column) {
    if (!not_utf8_ && !text.empty() && !is_utf8(text)) not_utf8_ = {column, source_.row()};
  }

  void add_row(int first) {
    const auto& cells = source_.cells();
    Row row{source_.line(), source_.row(), static_cast<int>(cells.size()), 0, first, row.cells, ground_.size()};
    while (cells[row.end - 1].empty()) --row.end;
    left_ = std::min(left_, row.first);
    right_ = std::max(right_, row.end);
    if (right_ - left_ > max_map_side || ++filled_rows_ > max_map_side) {
      refuse_size(row, filled_rows_ > max_map_side ? first : left_ + max_map_side);
    }
    ground_.resize(row.offset + row.end - first);
    for (int column = first; column < row.end; ++column) {
      const std::string_view cell = cells[column];
      if (cell.empty()) continue;
      ++row.filled;
      const bool plain = cell.size() == 2 && cell[0] == '0' && cell[1] >= '0' && cell[1] <= '2';
      ground_[row.offset + column - first] =
          plain ? static_cast<Ground>(cell[1] - '0') : read_cell(column, row.offset + column - first);
    }
    rows_.push_back(row);
  }

  void read_thing(const CellCode& code, int column, std::size_t index) {
    std::string name(code.thing->name);
    std::string link = code.argument.empty() ? "" : folded(clean_text(code.argument, max_marker_name_bytes));
    if (name.empty()) {
      name = link.substr(0, link.find(' '));
      link.erase(0, name.size() + 1);
    }
    if (std::max(name.size(), link.size()) > max_thing_name_bytes) {
      source_.refuse(column, fmt::format("a thing's name and its link may have {} bytes each", max_thing_name_bytes));
    }
    const std::size_t number = std::ranges::find(thing_names_, name) - thing_names_.begin();
    if (number == max_thing_kinds) source_.refuse(column, fmt::format("more than {} kinds of thing", max_thing_kinds));
    if (number == thing_names_.size()) thing_names_.push_back(name);
    things_.resize(ground_.size());
    things_[index] = thing_at(number);
    if (!link.empty()) links_[index] = link;
    if (links_.size() > max_linked_things) source_.refuse(column, fmt::format("more than {} links", max_linked_things));
  }

  Ground read_cell(int column, std::size_t index) {
    const auto code = parse_code(source_.cells()[column]);
    if (!code) refuse_code(column);
    check_encoding(code->argument, column);
    if (code->thing != nullptr) read_thing(*code, column, index);
    if (code->marker == nullptr) return code->ground;
    if (code->argument.size() > max_marker_name_bytes) {
      source_.refuse(column, fmt::format("the text is longer than {} bytes", max_marker_name_bytes));
    }
    if (markers_.size() == max_markers) source_.refuse(column, fmt::format("more than {} markers", max_markers));
    markers_.push_back({code->marker->kind, {column, source_.row()}, code->marker->team, marker_name(*code)});
    return Ground::grass;
  }

  [[noreturn]] void refuse_code(int column) const {
    constexpr std::string_view export_advice =
        "a CSV export from Tiled, which holds only one layer's tile numbers: give the Tiled map itself (.tmx or .tmj)";
    const std::string_view cell = source_.cells()[column];
    const std::optional<std::int64_t> number = number_in<std::int64_t>(cell);
    std::string advice =
        "A cell holds one code: 00 grass, 01 wall, 02 water, or another from the key in template.csv. Titles go above "
        "the grid";
    if (number && (*number < 0 || is_tiled_export(text_))) {
      advice = fmt::format("This looks like {}", export_advice);
    } else if (number) {
      advice += fmt::format(". Or this may be {}", export_advice);
    } else if (cell.size() == 1 || source_.layout() == GridLayout::characters) {
      advice =
          "A cell of one character is # or 1 (wall), . or 0 (grass), ~ or 2 (water), or P (a spawn). For anything "
          "else, use the codes in template.csv, with commas or spaces between cells";
    }
    source_.refuse(column, fmt::format("unknown code \"{}\". {}", clean_text(cell.substr(0, 200), 40), advice));
  }

  /// A row may stop early in empty cells, but only if it has as many separators as a row that does not.
  void check_row_lengths() const {
    const Row* full = nullptr;
    for (const Row& row : rows_) {
      if (row.end == right_ && (full == nullptr || row.cells < full->cells)) full = &row;
    }
    const auto is_short = [&](const Row& row) { return !row.empty() && row.end < right_ && row.cells < full->cells; };
    const auto found = std::ranges::find_if(rows_, is_short);
    if (found == rows_.end()) return;
    const int length = std::max(found->end, found->cells - (full->cells - right_));
    if (std::ranges::count_if(rows_, is_short) * 2 > filled_rows_) {
      source_.refuse(full->line, full->row, length,
                     fmt::format("the row is long: it has {} cells, and line {} has {}", right_, found->line, length));
    }
    source_.refuse(found->line, found->row, length,
                   fmt::format("the row is short: it has {} cells, and line {} has {}", length, full->line, right_));
  }

  [[noreturn]] void refuse_size(const Row& row, int column) const {
    source_.refuse(row.line, row.row, column, fmt::format("too large: a map is at most {0} x {0} cells", max_map_side));
  }

  std::string_view text_;
  CsvRows source_;
  std::vector<Row> rows_;
  MapDraft draft_;  ///< It holds what the headings say, until `finish`.
  std::vector<Ground> ground_;
  std::vector<ThingId> things_;  ///< It goes with `ground_`, as far as the last row with a thing.
  std::vector<std::string> thing_names_;
  std::map<std::size_t, std::string> links_;
  std::vector<Marker> markers_;   ///< At their spreadsheet cells, until `finish`.
  std::optional<Cell> not_utf8_;  ///< The first cell whose text is in another encoding.
  int left_ = INT32_MAX;
  int right_ = 0;
  int filled_rows_ = 0;
  int last_heading_ = 0;
};

}  // namespace

MapDraft read_csv(std::string_view text, const std::string& file) {
  if (const std::string_view start = text.substr(0, 4096);
      start.find("<map ") != start.npos || start.find("\"layers\":") != start.npos) {
    throw Error("{} holds a Tiled map: give it a name that ends in .tmx if it is XML, or .tmj if it is JSON", file);
  }
  return CsvGridReader(text, file).finish();
}

bool is_tiled_export(std::string_view text) {
  // Tiled writes -1 where there is no tile. A map with a typo differs in its leading zeros.
  return text.find("-1") != text.npos && text.find(",00") == text.npos && text.find(",01") == text.npos &&
         text.find_first_not_of("0123456789-,\r\n") == text.npos;
}

bool is_mostly_grid(std::string_view text) {
  const auto count = [&](std::string_view letters) {
    return std::ranges::count_if(text, [&](char letter) { return letters.find(letter) != letters.npos; });
  };
  return count(".#~012") * 2 > std::ssize(text) - count(" \t\r\n,;");
}

}  // namespace gridfire
