#include "client/ui/menus/dialogs.hpp"

#include <cmath>

namespace gridfire {
namespace {

constexpr float dialog_width = 600;
/// The margins, the heading and the row of buttons take this height.
constexpr float dialog_frame = 176;

/// Draws a dialog that is `extra` taller than `text` needs. Returns the room below the text.
Box text_dialog(Gui& gui, std::string_view heading, std::string_view text, float extra) {
  const float width = std::min(dialog_width - 64, gui.canvas.bounds().w - (gui.canvas.narrow() ? 48.F : 80.F));
  const float height = std::min(gui.canvas.height_of(text, width, theme::body), 288.F);
  Box box = gui.dialog(heading, dialog_width, dialog_frame + height + extra);
  gui.canvas.paragraph(text, box.cut_top(height, 16), theme::body.in(0xcfd9e6));
  return box;
}

}  // namespace

bool draw_waiting(Gui& gui, const WaitStatus& waiting) {
  Canvas& canvas = gui.canvas;
  Box box = gui.dialog(waiting.heading, 520, 236);
  Box line = box.cut_top(24, 12);
  if (waiting.progress)
    canvas.text(Phrase("{:.0f}%", *waiting.progress * 100), line.cut_right(56), theme::strong.to_right());
  canvas.text(waiting.detail, line, theme::body.in(theme::dim));
  const Box track = box.cut_top(8);
  canvas.bar(track, as_float(waiting.progress.value_or(0)), theme::accent);
  if (!waiting.progress) {
    const float swing = 0.5F - 0.5F * std::cos(seconds_in(gui.now.time_since_epoch() % 1571ms) * 4);
    canvas.fill({track.x + swing * (track.w - 96), track.y, 96, track.h}, theme::accent, 4);
  }
  // Between two maps, a press of the hop key must not cancel the connection.
  for (const InputEvent& event : gui.navigator.events()) {
    if (event.presses("Space")) gui.navigator.drop_step();
  }
  return gui.button(box.cut_bottom(44).cut_left(140), "Cancel") || gui.cancelled();
}

Answer draw_connection_error(Gui& gui, ConnectionError& error) {
  using enum ConnectionError::Remedy;
  const ConnectionError::Remedy remedy = error.remedy;
  Box box = text_dialog(gui, error.heading, error.text, remedy == password ? 60.F : remedy == trust_key ? 84.F : 0.F);
  Box foot = box.cut_bottom(44, 24);
  bool yes = false;
  if (remedy == password) {
    yes = gui.field(box.cut_top(44), error.password, {.placeholder = "Password", .secret = true});
  } else if (remedy == trust_key) {
    gui.canvas.fill(box, theme::well, theme::radius);
    box = box.inset(16, 8);
    for (const auto& [title, key] : {std::pair{"EXPECTED", &error.expected_key}, {"SHOWN", &error.shown_key}}) {
      Box line = box.cut_top(26);
      gui.canvas.text(title, line.cut_left(84), theme::caption);
      gui.canvas.text(*key, line, theme::small);
    }
  }
  const bool no = gui.button(foot.cut_left(140), "Back") || gui.cancelled();
  if (remedy == trust_key) {
    yes = gui.button(foot.cut_right(220), "Trust the new key", Emphasis::danger);
  } else if (remedy != none) {
    yes = gui.button(foot.cut_right(160), remedy == password ? "Join" : "Try again", Emphasis::primary) || yes;
  }
  return yes ? Answer::yes : no ? Answer::no : Answer::pending;
}

Answer draw_question(Gui& gui, std::string_view heading, std::string_view text, std::string_view yes) {
  Box foot = text_dialog(gui, heading, text, 0).cut_bottom(44);
  if (gui.button(foot.cut_left(160), "Keep playing") || gui.cancelled()) return Answer::no;
  return gui.button(foot.cut_right(220), yes, Emphasis::danger) ? Answer::yes : Answer::pending;
}

void Notices::add(std::string text, Instant now) {
  if (notices_.size() == 3) notices_.pop_front();
  notices_.push_back({std::move(text), now});
}

void Notices::draw(Canvas& canvas, Instant now) {
  constexpr Duration life = 12s;
  const float width = std::min(600.F, canvas.bounds().w - 16);
  while (!notices_.empty() && now - notices_.front().added > life) notices_.pop_front();
  canvas.end_layer();
  Box column = canvas.bounds().inset((canvas.bounds().w - width) / 2, 16);
  for (const Notice& notice : notices_) {
    canvas.opacity = presence(now - notice.added, life);
    const Box box = column.cut_bottom(std::min(canvas.height_of(notice.text, width - 40, theme::small), 126.F) + 24, 8);
    canvas.fill(box, theme::well, theme::radius);
    canvas.stroke(box, palette::gold, theme::radius);
    canvas.paragraph(notice.text, box.inset(20, 12), theme::small);
  }
  canvas.opacity = 1;
}

}  // namespace gridfire
