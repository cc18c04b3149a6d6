#include "client/ui/menus/map_picture.hpp"

#include <algorithm>
#include <array>

namespace gridfire {

void draw_map_picture(Canvas& canvas, Box box, const MapPreview* preview) {
  canvas.fill(box, theme::well, 5);
  if (preview == nullptr || preview->rows() == 0) return;
  // It is a plan, which promises no theme.
  constexpr std::array<Tint, 3> tints{0x3a475c, 0xaab6c8, 0x3f86d1};
  const float dot = std::min((box.w - 8) / as_float(preview->columns), (box.h - 8) / as_float(preview->rows()));
  const Box picture = box.centred(dot * as_float(preview->columns), dot * as_float(preview->rows()));
  for (int row = 0; row < preview->rows(); ++row) {
    for (int from = 0, to = 0; from < preview->columns; from = to) {
      const Ground ground = preview->at(from, row);
      while (to < preview->columns && preview->at(to, row) == ground) ++to;
      if (ground == Ground::beyond) continue;
      canvas.fill({picture.x + dot * as_float(from), picture.y + dot * as_float(row), dot * as_float(to - from), dot},
                  tints[static_cast<std::size_t>(ground)]);
    }
  }
}

Phrase map_size_of(const MapPreview* preview) {
  if (preview == nullptr) return {};
  const int cells = preview->size.x * preview->size.y;
  if (cells == 0) return Phrase("It does not load");
  const std::string_view word = cells < 2000 ? "Small" : cells < 5000 ? "Medium" : cells < 20'000 ? "Large" : "Huge";
  return Phrase("{}, {} × {}", word, preview->size.x, preview->size.y);
}

}  // namespace gridfire
