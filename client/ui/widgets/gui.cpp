#include "client/ui/widgets/gui.hpp"

#include <cmath>
#include <utility>

#include "client/ui/widgets/utf8.hpp"

namespace gridfire {
namespace {

constexpr float widget_padding = 16;

/// Each byte gets one star, so that places in the text and in what is shown agree.
std::string stars_for(const std::string& text) {
  std::string stars(text.size(), '*');
  return stars;
}

}  // namespace

void Gui::begin(Instant time) {
  now = time;
  caret.reset();
  canvas.begin();
  navigator.begin(canvas.scale(), now);
  pad_typed_ = pad_keyboard_.steer(navigator);
}

void Gui::end() {
  navigator.end();
  if (std::exchange(more_below_, false)) {
    const Vec2 place{canvas.bounds().middle().x, canvas.bounds().bottom() - 18};
    canvas.end_layer();
    canvas.disc(place, 14, theme::accent);
    canvas.icon(Sprite::arrow, place, 16, palette::ink, {0, 1});
  }
  // The field may have gone with its page.
  if (navigator.focus() != editing_) pad_keyboard_.close();
  if (pad_keyboard_.is_open()) {
    const Box box = pad_keyboard_.draw(canvas, pad_style);
    canvas.fill(box, theme::well, theme::radius);
    show_edit(box.inset(widget_padding, 0), edit_, editing_secret_);
  }
  if (navigator.arrived()) audio.play(Sound::hover);
  canvas.end_layer();
}

void Gui::note_device(const InputEvent& event) {
  if (event.kind != InputEvent::Kind::press) return;
  pad_in_hand = event.button.on_gamepad() ? std::optional(event.pad) : std::nullopt;
  if (pad_in_hand) pad_style = event.pad_style;
}

void Gui::page(std::string_view name, float dimming) {
  canvas.end_layer();
  canvas.fill(canvas.bounds(), {palette::ink, dimming});
  navigator.show_page(widget_id(name));
  more_below_ = false;
}

Box Gui::sheet(float width, float height) {
  const Box room = canvas.bounds().inset(8);
  Box box = room.centred(std::min(width, room.w), height);
  if (height <= room.h) return box;
  const float scrolled = navigator.scroll(room, height - room.h);
  box.y = room.y - scrolled;
  // Less than this is only the panel's margin.
  more_below_ = box.bottom() > room.bottom() + 40;
  canvas.fill({room.right() + 2, room.y + scrolled * room.h / height, 4, room.h * room.h / height}, theme::dim, 2);
  return box;
}

Box Gui::dialog(std::string_view heading, float width, float height) {
  page(heading);
  const Box box = sheet(width, height);
  canvas.panel(box);
  Box inside = box.inset(canvas.narrow() ? 16 : 32, 28);
  Box head = inside.cut_top(36, 16);
  canvas.text(heading, head, theme::heading);
  beside_heading_ = height > canvas.bounds().h && !canvas.narrow() ? head.cut_right(head.w / 2).inset(0, -4) : Box();
  return inside;
}

Box Gui::main_row(Box& body, float gap) { return beside_heading_.w > 0 ? beside_heading_ : body.cut_bottom(44, gap); }

void Gui::focus_ring(Box box, const WidgetState& state) {
  if (state.focused && navigator.steering()) canvas.stroke(box.inset(-3), theme::focus, theme::radius + 3, 2);
}

WidgetState Gui::tile(WidgetId id, Box box, Emphasis emphasis, float reach_left) {
  const WidgetState state = navigator.place(id, {box.x - reach_left, box.y, box.w + reach_left, box.h});
  const bool lit = state.hovered ? !state.held : state.focused && navigator.steering();
  constexpr std::array<std::array<Tint, 2>, 3> grounds{
      {{theme::raised, theme::lit}, {theme::accent, theme::accent_lit}, {Tint{0xb3363f}, Tint{0xd1434c}}}};
  canvas.fill(box, grounds[static_cast<std::size_t>(emphasis)][lit ? 1 : 0], theme::radius);
  focus_ring(box, state);
  if (state.activated) audio.play(Sound::click);
  return state;
}

bool Gui::button(Box box, std::string_view label, Emphasis emphasis) {
  const WidgetState state = tile(widget_id(label), box, emphasis);
  const TextStyle style = emphasis == Emphasis::primary ? theme::strong.in(palette::ink) : theme::strong;
  canvas.text(label, box.inset(8, 0), style.centred());
  return state.activated;
}

void Gui::toggle(Box box, std::string_view label, bool& value) {
  if (tile(widget_id(label), box).activated) value = !value;
  Box row = box.inset(widget_padding, 0);
  const Box track = row.cut_right(40, 8).centred(40, 22);
  canvas.text(label, row, theme::body);
  canvas.fill(track, value ? theme::accent : theme::well, 11);
  canvas.disc({value ? track.right() - 11 : track.x + 11, track.middle().y}, 8, value ? Tint{} : theme::dim);
}

bool Gui::slider(Box box, std::string_view label, int& percent) {
  const WidgetId id = widget_id(label);
  const WidgetState state = tile(id, box);
  Box row = box.inset(widget_padding, 0);
  canvas.text(label, row.cut_left(canvas.width_of(label, theme::body), 24), theme::body);
  const Box number = row.cut_right(32, 12);
  const Box track = row.centred(row.w, 6);

  const float along = (navigator.pointer().x - track.x) / track.w;
  const SlideState slide = navigator.slide(id, along > -0.1F);
  if (slide == SlideState::sliding) percent = static_cast<int>(std::lround(along * 20)) * 5;
  bool settled = slide == SlideState::released;
  for (const auto& [menu_key, step] : {std::pair{MenuKey::left, -5}, {MenuKey::right, 5}}) {
    if (!state.focused || !navigator.claim(menu_key)) continue;
    percent += step;
    settled = true;
  }
  percent = std::clamp(percent, 0, 100);

  canvas.bar(track, as_float(percent) / 100, theme::accent, theme::well);
  canvas.disc({track.x + track.w * as_float(percent) / 100, track.middle().y}, 8, {});
  canvas.text(Phrase("{}", percent), number, theme::note.to_right());
  return settled;
}

void Gui::stepper(WidgetId id, Box box, std::string_view label, std::string_view shown, int& index, int count) {
  canvas.fill(box, theme::raised, theme::radius);
  if (!label.empty()) {
    box.cut_left(widget_padding);
    // Labels line up, except where a long choice needs the room.
    const float spare = box.w - canvas.width_of(shown, theme::strong) - 68;
    const float width = std::min(box.w * 0.47F, std::max(spare, canvas.width_of(label, theme::body) + 4));
    canvas.text(label, box.cut_left(width), theme::body);
  }
  // Steppers stand in rows, so left and right must move the focus. Each arrow is therefore a button of its own.
  const Box less = box.cut_left(32);
  const Box more = box.cut_right(32);
  if (tile(~id, less).activated) index = (index + count - 1) % count;
  if (tile(id, more, Emphasis::plain, box.w).activated) index = (index + 1) % count;
  canvas.icon(Sprite::arrow, less.middle(), 16, {}, {-1, 0});
  canvas.icon(Sprite::arrow, more.middle(), 16);
  canvas.text(shown, box, (label.empty() ? theme::small : theme::strong).centred());
}

void Gui::pager(Box box, int& page, int pages) {
  for (const InputEvent& event : navigator.events()) {
    page += static_cast<int>(event.presses("Wheel down")) - static_cast<int>(event.presses("Wheel up"));
  }
  page += navigator.swipe();
  page = std::clamp(page, 0, std::max(pages - 1, 0));
  if (pages > 1) stepper(widget_id("pages"), box, "", Phrase("Page {} of {}", page + 1, pages), page, pages);
}

std::size_t Gui::show_edit(Box box, const TextEdit& edit, bool secret) {
  const std::string stars = secret ? stars_for(edit.text()) : "";
  const std::string_view text = secret ? stars : edit.text();
  std::size_t first = 0;
  const auto width_to = [&](std::size_t end) {
    return canvas.width_of(text.substr(first, end - std::min(first, end)), theme::body);
  };
  for (float width = width_to(edit.caret()); width > box.w - 2 && first < edit.caret();) {
    const std::size_t next = next_character(edit.text(), first);
    width -= width_to(next);
    first = next;
  }
  const Box line = box.centred(box.w, 22);
  const float from = width_to(edit.selection_start());
  canvas.fill({line.x + from, line.y, std::min(width_to(edit.selection_end()), box.w) - from, line.h},
              {palette::ally, 0.45F});
  caret = Vec2(line.x + width_to(edit.caret()), line.middle().y) * canvas.scale();
  if (now.time_since_epoch() % 1s < 650ms)
    canvas.fill({line.x + width_to(edit.caret()), line.y, 2, line.h}, theme::focus);
  canvas.text(text.substr(first, canvas.fitting(text.substr(first), box.w, theme::body)), box, theme::body);
  return first;
}

bool Gui::field(Box box, std::string& text, const FieldOptions& options) {
  const WidgetId id = widget_id(options.placeholder);
  // On a phone, the focus would raise a keyboard over the page.
  const WidgetState state = navigator.place(id, box, canvas.touch_screen() ? Focus::when_chosen : Focus::if_first);
  const Box inside = box.inset(widget_padding, 0);
  canvas.fill(box, theme::well, theme::radius);
  canvas.stroke(box, state.focused ? theme::focus : theme::lit, theme::radius, state.focused ? 2 : 1);
  if (text.empty()) canvas.text(options.placeholder, inside.inset(4, 0), theme::body.in(theme::dim.faded(0.7F)));
  if (!state.focused) {
    canvas.text(options.secret ? stars_for(text) : text, inside, theme::body);
    return false;
  }

  if (std::exchange(editing_, id) != id || edit_.text() != text) edit_ = TextEdit(options.most_bytes, text);
  editing_secret_ = options.secret;
  bool entered = pad_typed_ && pad_typed_->presses("Enter");
  if (pad_typed_) edit_.take(*pad_typed_, clipboard);
  for (const InputEvent& event : navigator.events()) {
    entered = entered || (state.activated && event.presses("Enter"));
    if (state.activated && event.presses("Pad A")) pad_keyboard_.open();
    if (options.secret && (event.shortcut == Shortcut::copy || event.shortcut == Shortcut::cut)) continue;
    const bool sideways = event.button == "Left" || event.button == "Right";
    if (edit_.take(event, clipboard) && sideways) navigator.drop_step();
  }
  text = edit_.text();
  const std::size_t first = show_edit(inside, edit_, options.secret);
  if (state.held && options.tap_selects_all && canvas.touch_screen()) {
    edit_.select_all();
  } else if (state.held && !options.secret) {
    const float reach = navigator.pointer().x - inside.x + 4;
    edit_.move_caret(first + canvas.fitting(std::string_view(text).substr(first), reach, theme::body),
                     !navigator.clicked());
  }
  return entered;
}

}  // namespace gridfire
