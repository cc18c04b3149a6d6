#pragma once

#include <span>

#include "client/audio/mixer.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/navigator.hpp"
#include "client/ui/widgets/pad_keyboard.hpp"
#include "client/ui/widgets/phrase.hpp"
#include "client/ui/widgets/text_edit.hpp"

namespace gridfire {

enum class Emphasis : std::uint8_t { plain, primary, danger };

struct FieldOptions {
  std::string_view placeholder;
  std::size_t most_bytes = 200;
  bool secret = false;
  bool tap_selects_all = false;  ///< A phone's keyboard cannot select, and a short text is sooner typed anew.
};

inline WidgetId widget_id(std::string_view label, std::size_t number = 0) {
  return std::hash<std::string_view>{}(label) + number;
}

/// Immediate-mode widgets: a screen calls one for each thing on it, in every frame, and acts on what it returns. A
/// widget is known by its label, which must be the only one of its kind on the page.
class Gui {
 public:
  Gui(Canvas& surface, Mixer& speaker, TextClipboard system_clipboard)
      : canvas(surface), audio(speaker), clipboard(std::move(system_clipboard)) {}

  void begin(Instant time);
  void end();
  /// Follows which device the player has pressed last.
  void note_device(const InputEvent& event);

  /// Dims all that is drawn so far, and starts a page on a new layer.
  void page(std::string_view name, float dimming = 0.72F);
  /// Returns a box in the middle of the screen, narrowed to fit. If it is taller than the screen, the page scrolls by
  /// dragging, by the wheel and to the focus. Call it once for a page.
  Box sheet(float width, float height);
  /// Starts a page with a `sheet` that has a panel and a heading. Returns the room below the heading.
  Box dialog(std::string_view heading, float width, float height);
  /// Cuts the row for a dialog's main buttons from the bottom of its `body`. Where that would be out of sight, and the
  /// screen is wide enough, the row stands beside the heading instead.
  Box main_row(Box& body, float gap);
  /// Returns whether the player asked to go back.
  bool cancelled() { return navigator.claim(MenuKey::back); }

  /// Draws the background of a widget with its own content. It also answers in the `reach_left` units beside it.
  WidgetState tile(WidgetId id, Box box, Emphasis emphasis = Emphasis::plain, float reach_left = 0);
  bool button(Box box, std::string_view label, Emphasis emphasis = Emphasis::plain);
  void toggle(Box box, std::string_view label, bool& value);
  /// The value runs from 0 to 100. Returns whether the player has just settled on one.
  bool slider(Box box, std::string_view label, int& percent);
  /// Steps `index` round `count` choices. `shown` is the present one; `label` may be empty.
  void stepper(WidgetId id, Box box, std::string_view label, std::string_view shown, int& index, int count);
  /// Turns pages, by the wheel or a sideways swipe too. It shows only if there are several.
  void pager(Box box, int& page, int pages);
  /// Returns whether Enter was pressed in it. A gamepad gets keys on the screen.
  bool field(Box box, std::string& text, const FieldOptions& options);
  [[nodiscard]] bool pad_is_typing() const { return pad_keyboard_.is_open(); }
  /// Draws a text with its caret and selection, scrolled to the caret. Returns the first byte that shows.
  std::size_t show_edit(Box box, const TextEdit& edit, bool secret = false);

  Canvas& canvas;
  Mixer& audio;
  TextClipboard clipboard;
  Navigator navigator;
  Instant now;
  /// This is the pixel at which this frame has drawn a caret.
  std::optional<Vec2> caret;
  /// This is the number of the gamepad, if the last press was on one.
  std::optional<int> pad_in_hand;
  PadStyle pad_style = PadStyle::xbox;  ///< This is of the gamepad that was pressed last.

 private:
  void focus_ring(Box box, const WidgetState& state);

  Box beside_heading_;  ///< It is empty unless the dialog scrolls on a wide screen.
  bool more_below_ = false;
  TextEdit edit_;
  WidgetId editing_ = 0;
  bool editing_secret_ = false;
  PadKeyboard pad_keyboard_;
  std::optional<InputEvent> pad_typed_;
};

}  // namespace gridfire
