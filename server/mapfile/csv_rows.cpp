#include "server/mapfile/csv_rows.hpp"

#include <algorithm>
#include <array>

#include "common/core/error.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

/// As many as a spreadsheet has.
constexpr std::size_t most_csv_columns = 16'384;
constexpr int most_csv_rows = 1 << 20;

/// The one that most often follows a number. Only the end of the text is read, as a title may hold any of them.
char find_separator(std::string_view text) {
  constexpr std::string_view choices = ",;\t|";
  std::array<int, choices.size()> after_number{};
  std::array<int, choices.size()> anywhere{};
  char before = 0;
  for (const char letter : text.substr(text.size() - std::min<std::size_t>(text.size(), 65'536))) {
    if (const std::size_t choice = choices.find(letter); choice != choices.npos) {
      after_number[choice] += before >= '0' && before <= '9' ? 1 : 0;
      ++anywhere[choice];
    }
    if (letter != ' ' && letter != '"') before = letter;
  }
  const auto& votes = std::ranges::max(after_number) > 0 ? after_number : anywhere;
  return choices[std::ranges::max_element(votes) - votes.begin()];
}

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

}  // namespace

CsvRows::CsvRows(std::string_view text, std::string file)
    : text_(text), file_(std::move(file)), separator_(find_separator(text)) {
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
  while (true) {
    if (cells_.size() == most_csv_columns) {
      refuse(max_map_side, fmt::format("the row is too long: a map is at most {0} x {0} cells", max_map_side));
    }
    cells_.push_back(take_cell());
    if (at_ == text_.size()) return true;
    const char end = text_[at_++];
    if (end == separator_) continue;
    if (end == '\r' && at_ < text_.size() && text_[at_] == '\n') ++at_;
    return true;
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

}  // namespace gridfire
