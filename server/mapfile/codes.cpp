#include "server/mapfile/codes.hpp"

namespace gridfire {

std::string spreadsheet_name(Cell cell) {
  std::string letters;
  for (int column = cell.x; column >= 0; column = column / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
  }
  return letters + std::to_string(cell.y + 1);
}

}  // namespace gridfire
