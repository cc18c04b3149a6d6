#include "client/ui/menus/answer_view.hpp"

#include <algorithm>

namespace gridfire {

bool is_list(const CommandAnswer& answer) { return answer.lines.size() > 1; }

void draw_short_answer(Canvas& canvas, const CommandAnswer& answer, Instant now) {
  const Duration life = answer.ok ? 3s : 8s;
  if (answer.lines.size() != 1 || now - answer.arrived > life) return;
  const std::string& text = answer.lines.front();
  const float width = std::min(canvas.width_of(text, theme::small) + 40, std::min(canvas.bounds().w - 16, 640.F));
  const Box box = canvas.bounds()
                      .inset((canvas.bounds().w - width) / 2, 4)
                      .cut_bottom(canvas.height_of(text, width - 32, theme::small) + 16);
  canvas.end_layer();
  canvas.opacity = presence(now - answer.arrived, life);
  canvas.fill(box, theme::well, theme::radius);
  canvas.stroke(box, answer.ok ? palette::health : theme::danger, theme::radius);
  canvas.paragraph(text, box.inset(16, 8), theme::small);
  canvas.opacity = 1;
}

bool draw_answer_page(Gui& gui, const CommandAnswer& answer, int& page) {
  Canvas& canvas = gui.canvas;
  // The height allows for lines that wrap.
  const float wanted =
      168 + theme::small.line_height() * as_float(answer.lines.size()) * (canvas.narrow() ? 3.F : 1.5F);
  Box box = gui.dialog("The server answers", 900, std::min({canvas.bounds().h - 16, wanted, 700.F}));
  Box foot = box.cut_bottom(44, 12);
  const int pages = canvas.paged(answer.lines, box, page, theme::small);
  const bool done = gui.button(foot.cut_left(140), "Close", Emphasis::primary) || gui.cancelled();
  gui.pager(foot.cut_right(200), page, pages);
  return !done;
}

}  // namespace gridfire
