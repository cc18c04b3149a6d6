#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/mapfile/grid_layout.hpp"

namespace gridfire {

/// Splits the text of a grid into rows and cells, and remembers where each came from.
class CsvRows {
 public:
  /// Finds the layout and the separator for itself. `file` is for messages.
  CsvRows(std::string_view text, std::string file);

  /// Moves to the next row. Returns false at the end of the text.
  bool next();

  /// The cells are views into the text, without the quotes and spaces around them. A quote inside a cell is still
  /// doubled.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  /// Counts as a spreadsheet does, but from zero. A quoted line break makes a new line but not a new row.
  [[nodiscard]] int row() const { return row_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] GridLayout layout() const { return layout_; }

  /// Throws `Error` for a cell of any row.
  [[noreturn]] void refuse(int line, int row, int column, std::string_view reason) const;
  [[noreturn]] void refuse(int column, std::string_view reason) const { refuse(line_, row_, column, reason); }

 private:
  void add_cell(std::string_view cell);
  void split_at_separators();
  void split_at_spaces(std::string_view line);
  void split_into_characters(std::string_view line);
  std::string_view take_cell();
  std::string_view take_quoted_cell();
  [[nodiscard]] bool at_cell_end() const;
  void skip_spaces();

  std::string_view text_;
  std::string file_;
  GridLayout layout_;
  char separator_;
  std::size_t at_ = 0;
  int row_ = -1;
  int line_ = 0;
  int quoted_breaks_ = 0;
  std::vector<std::string_view> cells_;
};

/// A quoted cell holds each of its own quotes twice.
std::string with_single_quotes(std::string_view cell);

}  // namespace gridfire
