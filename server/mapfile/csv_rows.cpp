#include "server/mapfile/csv_rows.hpp"

#include <algorithm>
#include <array>

#include "common/core/error.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

/// A spreadsheet has this many.
constexpr std::size_t most_csv_columns = 16'384;
constexpr int most_csv_rows = 1 << 20;

std::string_view without_padding(std::string_view cell) {
  while (!cell.empty()) {
    if (cell.front() == ' ' || cell.front() == '\t') {
      cell.remove_prefix(1);
    } else if (cell.back() == ' ' || cell.back() == '\t' || cell.back() == '\x1a') {
      cell.remove_suffix(1);
    } else if (cell.starts_with(no_break_space)) {
      cell.remove_prefix(no_break_space.size());
    } else if (cell.ends_with(no_break_space)) {
      cell.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return cell;
}

/// In a grid with spaces between cells, the words after a code such as 08 belong to its cell: "08 deep caves".
bool is_argument(std::string_view word, std::string_view cell_before) {
  if (parse_code(word)) return false;
  // These two codes are whole only once a name has followed them.
  const std::string named_thing = std::to_string(thing_codes.front().code);
  const std::string named_aim = std::to_string(marker_codes.back().code);
  const std::optional<CellCode> code = parse_code(cell_before);
  if (!code) return cell_before == named_thing || cell_before == named_aim;
  // They begin a new cell, except in the free text of a hint or an exit.
  const bool takes_any_word = code->marker != nullptr && !code->marker->names_a_kind();
  return code->takes_words() && (takes_any_word || (word != named_thing && word != named_aim));
}

}  // namespace

CsvRows::CsvRows(std::string_view text, std::string file)
    : text_(text), file_(std::move(file)), layout_(find_layout(text)), separator_(find_separator(text)) {
  if (text_.starts_with("\xef\xbb\xbf")) text_.remove_prefix(3);
  if (text_.substr(0, 4096).find('\0') != text_.npos) {
    throw Error("{} is not UTF-8 text (it may be UTF-16, or a workbook): save it as \"CSV UTF-8\"", file_);
  }
}

bool CsvRows::next() {
  if (at_ == text_.size()) return false;
  line_ = ++row_ + 1 + quoted_breaks_;
  if (row_ == most_csv_rows) refuse(0, fmt::format("the file has more than {} rows", most_csv_rows));
  cells_.clear();
  if (layout_ == GridLayout::separated) {
    split_at_separators();
  } else {
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    const std::string_view line = text_.substr(start, at_ - start);
    if (is_caption(line, layout_)) {
      add_cell(without_padding(line));
    } else if (layout_ == GridLayout::spaced) {
      split_at_spaces(without_padding(line));
    } else {
      split_into_characters(line);
    }
  }
  at_ = std::min(text_.size(), at_ + (text_.substr(at_).starts_with("\r\n") ? 2 : 1));
  return true;
}

void CsvRows::add_cell(std::string_view cell) {
  if (cells_.size() == most_csv_columns) {
    refuse(max_map_side, fmt::format("the row is too long: a map is at most {0} x {0} cells", max_map_side));
  }
  cells_.push_back(cell);
}

void CsvRows::split_at_separators() {
  add_cell(take_cell());
  while (at_ < text_.size() && text_[at_] == separator_) {
    ++at_;
    add_cell(take_cell());
  }
}

void CsvRows::split_at_spaces(std::string_view line) {
  while (!line.empty()) {
    const std::size_t closing = line.starts_with('"') ? line.find('"', 1) : line.npos;
    const std::string_view word = line.substr(0, line.find_first_of(" \t", closing == line.npos ? 0 : closing));
    line = without_padding(line.substr(word.size()));
    if (closing != line.npos && word.ends_with('"')) {
      add_cell(word.substr(1, word.size() - 2));
    } else if (!cells_.empty() && is_argument(word, cells_.back())) {
      cells_.back() =
          text_.substr(cells_.back().data() - text_.data(), word.data() + word.size() - cells_.back().data());
    } else {
      add_cell(word);
    }
  }
}

void CsvRows::split_into_characters(std::string_view line) {
  while (!line.empty()) {
    std::size_t size = 1;
    while (size < line.size() && (line[size] & 0xc0) == 0x80) ++size;
    add_cell(without_padding(line.substr(0, size)));
    line.remove_prefix(size);
  }
}

void CsvRows::refuse(int line, int row, int column, std::string_view reason) const {
  throw Error("{}:{}:{}: line {}, column {} (cell {}): {}", file_, line, column + 1, line, column + 1,
              spreadsheet_name({column, row}), reason);
}

bool CsvRows::at_cell_end() const {
  return at_ == text_.size() || text_[at_] == separator_ || text_[at_] == '\n' || text_[at_] == '\r';
}

void CsvRows::skip_spaces() {
  while (!at_cell_end() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
}

std::string_view CsvRows::take_cell() {
  // Nearly every cell of a large map is like this.
  if (at_ + 2 < text_.size() && text_[at_] == '0' && text_[at_ + 1] >= '0' && text_[at_ + 1] <= '9' &&
      text_[at_ + 2] == separator_) {
    at_ += 2;
    return {&text_[at_ - 2], 2};
  }
  skip_spaces();
  if (at_ < text_.size() && text_[at_] == '"') return take_quoted_cell();
  const std::size_t start = at_;
  while (!at_cell_end()) ++at_;
  return without_padding(text_.substr(start, at_ - start));
}

std::string_view CsvRows::take_quoted_cell() {
  const std::size_t opening = at_;
  do {
    at_ = text_.find('"', at_ + 1);
    if (at_ == text_.npos) refuse(static_cast<int>(cells_.size()), "this quote is never closed: add or remove a \"");
    ++at_;
  } while (at_ < text_.size() && text_[at_] == '"');
  const std::string_view inside = text_.substr(opening + 1, at_ - opening - 2);
  quoted_breaks_ += static_cast<int>(std::ranges::count(inside, '\n'));
  skip_spaces();
  if (at_cell_end()) return without_padding(inside);
  // Text goes on after the quotes, as in a title: they were part of it.
  while (!at_cell_end()) ++at_;
  return text_.substr(opening, at_ - opening);
}

std::string with_single_quotes(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    text += cell[i];
    if (cell.substr(i).starts_with("\"\"")) ++i;
  }
  return text;
}

}  // namespace gridfire
