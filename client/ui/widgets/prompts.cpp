#include "client/ui/widgets/prompts.hpp"

namespace gridfire {

void draw_prompts(Canvas& canvas, Vec2 middle, std::initializer_list<Prompt> prompts) {
  const auto cap_width = [&](const Prompt& prompt) {
    return std::max(24.F, canvas.width_of(prompt.key, theme::caption) + 16);
  };
  float width = 8;
  for (const Prompt& prompt : prompts) {
    if (!prompt.key.empty()) width += cap_width(prompt) + canvas.width_of(prompt.effect, theme::small) + 24;
  }
  const Box strip = Box::around(middle, width, 40);
  canvas.plate(strip);
  Box row = strip.inset(12, 8);
  for (const Prompt& prompt : prompts) {
    if (prompt.key.empty()) continue;
    Box cap = row.cut_left(cap_width(prompt), 8);
    canvas.fill(cap, 0x8b9bb4, 5);
    cap.h -= 2;
    canvas.fill(cap, 0xe8eef7, 5);
    canvas.text(prompt.key, cap, theme::caption.in(palette::ink).centred());
    canvas.text(prompt.effect, row.cut_left(canvas.width_of(prompt.effect, theme::small), 16), theme::small);
  }
}

}  // namespace gridfire
