#include "client/ui/menus/replay_screen.hpp"

#include <utility>

#include "client/ui/menus/result_page.hpp"
#include "client/ui/widgets/prompts.hpp"

namespace gridfire {
namespace {

constexpr Duration seek_step = 5s;

}  // namespace

void ReplayScreen::toggle_pause() {
  const bool ended = playback_.position() >= playback_.length();
  if (ended) playback_.seek({});
  playback_.set_paused(!ended && !playback_.paused());
}

void ReplayScreen::take(const InputEvent& event) {
  const Button button = event.button;
  if (event.kind == InputEvent::Kind::pointer || event.is_touch() || button == "Left click") gui_.navigator.take(event);
  if (button == "Tab" || button == "Pad Back" || event.kind == InputEvent::Kind::focus_lost) {
    scores_ = event.kind == InputEvent::Kind::press;
  }
  if (event.kind != InputEvent::Kind::press) return;
  if (button == "Left" || button == "Pad left") playback_.seek(playback_.position() - seek_step);
  if (button == "Right" || button == "Pad right") playback_.seek(playback_.position() + seek_step);
  if (event.repeat) return;
  if (button == "Space" || button == "Pad A") toggle_pause();
  if (button == "Up" || button == "Pad up") playback_.set_speed(playback_.speed() * 2);
  if (button == "Down" || button == "Pad down") playback_.set_speed(playback_.speed() / 2);
  if (button == "Home") playback_.seek({});
  if (button == "Q" || button == "Pad LB") playback_.follow_next(-1);
  if (button == "E" || button == "Pad RB") playback_.follow_next(1);
  if (button == "Esc" || button == "Pad Start") done_ = true;
}

void ReplayScreen::draw_timeline(Box box) {
  Canvas& canvas = gui_.canvas;
  canvas.text(Phrase::clock(playback_.position()), box.cut_left(48, 8), theme::small_strong);
  canvas.text(Phrase::clock(playback_.length()), box.cut_right(48, 8), theme::note.to_right());
  const WidgetState state = gui_.navigator.place(widget_id("timeline"), box);
  const float pointed = std::clamp((gui_.navigator.pointer().x - box.x) / box.w, 0.F, 1.F);
  if (state.held && dragged_to_ != pointed)
    playback_.seek(std::chrono::duration_cast<Duration>(playback_.length() * double{pointed}));
  dragged_to_ = state.held ? std::optional(pointed) : std::nullopt;

  const float share = seconds_in(playback_.position()) / std::max(seconds_in(playback_.length()), 0.001F);
  canvas.bar(box.centred(box.w, 6), share, theme::accent);
  canvas.disc({box.x + box.w * share, box.middle().y}, state.hovered ? 9 : 7, {});
}

void ReplayScreen::draw_bar(const HudView& view) {
  Canvas& canvas = view.canvas;
  gui_.page("replay", 0);
  Box column = view.area().centred(std::min(760.F, view.area().w), view.area().h);
  // The watched player's health and weapons show below the bar.
  column.cut_bottom(column.bottom() - view.layout().vitals.y, 8);
  const bool narrow = canvas.narrow();
  const float gap = narrow ? 6 : 24;
  const Box panel = column.cut_bottom(92, 8);
  canvas.plate(panel);
  Box box = panel.inset(16, 10);
  draw_timeline(box.cut_top(28, 6));

  const bool stopped = playback_.paused() || playback_.position() >= playback_.length();
  if (gui_.button(box.cut_left(narrow ? 72 : 96, gap), stopped ? "Play" : "Pause", Emphasis::primary)) toggle_pause();
  if (gui_.button(box.cut_left(40), "−")) playback_.set_speed(playback_.speed() / 2);
  canvas.text(Phrase("{}×", playback_.speed()), box.cut_left(narrow ? 48 : 72), theme::strong.centred());
  if (gui_.button(box.cut_left(40, gap), "+")) playback_.set_speed(playback_.speed() * 2);
  if (gui_.button(box.cut_right(narrow ? 64 : 80, gap), "Close")) done_ = true;
  if (gui_.button(box.cut_left(40), "←")) playback_.follow_next(-1);
  if (gui_.button(box.cut_right(40), "→")) playback_.follow_next(1);
  if (!narrow)
    canvas.text(Phrase("Watching {}", view.hud_state.name_of(view.frame.own.watching)), box.inset(8, 0),
                theme::strong.centred());
  if (const std::string warning = playback_.warning(); !warning.empty()) {
    const TextStyle style = theme::small_strong.in(palette::gold).centred();
    const Box note = column.cut_bottom(canvas.height_of(warning, column.w - 32, style) + 16, 8);
    canvas.plate(note);
    canvas.paragraph(warning, note.inset(16, 8), style);
  }
  if (!narrow && (stopped || playback_.position() < 8s)) {
    const KeyNames& keys = view.keys;
    draw_prompts(canvas, column.cut_bottom(40).middle(),
                 {{keys.either("Space", "Pad A"), stopped ? "Play" : "Pause"},
                  {"← →", "Seek"},
                  {"↑ ↓", "Speed"},
                  {Phrase("{} {}", keys.either("Q", "Pad LB"), keys.either("E", "Pad RB")), "Player"},
                  {keys.either("Tab", "Pad Back"), "Scores"}});
  }
}

bool ReplayScreen::draw(const Frame& frame, Vec2i window) {
  const HudView view{gui_.canvas,
                     frame,
                     playback_.hud_state(),
                     Camera(window, vec_of(frame.camera)),
                     gui_.now,
                     KeyNames::at(gui_, {}, false)};
  hud_.observe(view, gui_.audio);
  const bool finished = view.match().phase == Phase::finished;
  if (!std::exchange(finished_, finished) && finished) {
    const Headline result = result_of(view);
    hud_.announce({result.text, {}, result.tint, result.sound}, view.now, gui_.audio);
  }
  hud_.draw_marks(view);
  hud_.draw_panels(view);
  Box column = view.area().cut_left(400);
  column.cut_bottom(176);
  draw_chat_log(view, column.cut_bottom(224), false);
  draw_bar(view);
  if (scores_) draw_scoreboard(view);
  return !done_;
}

}  // namespace gridfire
