#include "server/mapfile/codes.hpp"

namespace gridfire {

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
