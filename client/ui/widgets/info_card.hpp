#pragma once

#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// Draws a title over a few lines, and returns the middle of the room for a picture of 48 units at their left.
inline Vec2 draw_info_card(Canvas& canvas, Box card, std::string_view title, std::string_view text) {
  canvas.fill(card, theme::well, theme::radius);
  card = card.inset(10, 4);
  const Vec2 picture = card.cut_left(48, 8).middle();
  card = card.centred(card.w, std::min(card.h, 24 + canvas.height_of(text, card.w, theme::note)));
  canvas.text(title, card.cut_top(24), theme::strong);
  canvas.paragraph(text, card, theme::note);
  return picture;
}

}  // namespace gridfire
