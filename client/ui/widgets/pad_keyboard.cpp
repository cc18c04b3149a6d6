#include "client/ui/widgets/pad_keyboard.hpp"

#include <algorithm>
#include <array>

#include "client/ui/widgets/phrase.hpp"

namespace gridfire {
namespace {

constexpr int keys_across = 12;
constexpr int letter_rows = 4;
constexpr std::array<std::string_view, 2> pad_letters{
    "1234567890-="
    "qwertyuiop[]"
    "asdfghjkl:'/"
    "zxcvbnm,.?_@",
    "!\"#$%^&*()~+"
    "QWERTYUIOP{}"
    "ASDFGHJKL;`\\"
    "ZXCVBNM<>?|@"};

/// These fill the last row.
enum class WideKey : std::uint8_t { shift, space, erase, done };
constexpr std::array<std::string_view, 4> wide_key_titles{"Shift", "Space", "Delete", "Done"};
constexpr std::array<Button, 3> wide_key_buttons{"Pad LB", "Pad Y", "Pad X"};
constexpr int wide_key_span = keys_across / wide_key_titles.size();

InputEvent typing(char letter) { return {.kind = InputEvent::Kind::text, .character = static_cast<char32_t>(letter)}; }

}  // namespace

std::optional<InputEvent> PadKeyboard::press_key() {
  if (row_ < letter_rows) return typing(pad_letters[shifted_ ? 1 : 0][row_ * keys_across + column_]);
  switch (static_cast<WideKey>(column_ / wide_key_span)) {
    case WideKey::shift:
      shifted_ = !shifted_;
      return std::nullopt;
    case WideKey::space:
      return typing(' ');
    case WideKey::erase:
      return InputEvent{.button = "Backspace"};
    case WideKey::done:
      break;
  }
  close();
  return InputEvent{.button = "Enter"};
}

std::optional<InputEvent> PadKeyboard::steer(Navigator& navigator) {
  const auto from_elsewhere = [](const InputEvent& event) { return !event.button.on_gamepad(); };
  if (navigator.clicked() || std::ranges::any_of(navigator.events(), from_elsewhere)) close();
  if (!open_) return std::nullopt;

  const auto step = [&](MenuKey less, MenuKey more) {
    return navigator.claim(more) ? 1 : navigator.claim(less) ? -1 : 0;
  };
  const int stride = row_ == letter_rows ? wide_key_span : 1;
  column_ = (column_ + keys_across + stride * step(MenuKey::left, MenuKey::right)) % keys_across;
  row_ = (row_ + letter_rows + 1 + step(MenuKey::up, MenuKey::down)) % (letter_rows + 1);
  if (navigator.claim(MenuKey::back)) close();
  if (navigator.claim(MenuKey::accept)) return press_key();
  for (const InputEvent& event : navigator.events()) {
    if (event.presses("Pad LB")) shifted_ = !shifted_;
    if (event.presses("Pad X")) return InputEvent{.button = "Backspace"};
    if (event.presses("Pad Y")) return typing(' ');
  }
  return std::nullopt;
}

Box PadKeyboard::draw(Canvas& canvas, PadStyle style) const {
  constexpr float pitch = 44;
  const Box room = canvas.bounds().inset(8).cut_bottom(pitch * (letter_rows + 2) + 28);
  const Box panel = room.centred(std::min(room.w, 640.F), room.h);
  canvas.end_layer();
  canvas.fill(canvas.bounds(), {palette::ink, 0.5F});
  canvas.panel(panel);
  Box box = panel.inset(12);
  const Box text = box.cut_top(pitch - 4, 12);
  for (int row = 0; row <= letter_rows; ++row) {
    const Box line = box.cut_top(pitch - 4, 4);
    const int span = row == letter_rows ? wide_key_span : 1;
    for (int i = 0; i < keys_across / span; ++i) {
      const Box key = line.column(i, keys_across / span, 4);
      const bool chosen = row == row_ && i == column_ / span;
      canvas.fill(key, chosen ? theme::accent : theme::raised, theme::radius);
      Phrase title("{}",
                   span > 1 ? wide_key_titles[i] : pad_letters[shifted_ ? 1 : 0].substr(row * keys_across + i, 1));
      if (span > 1 && i < std::ssize(wide_key_buttons)) title.append(" ({})", wide_key_buttons[i].label(style));
      canvas.text(title, key, (chosen ? theme::strong.in(palette::ink) : theme::strong).centred());
    }
  }
  return text;
}

}  // namespace gridfire
