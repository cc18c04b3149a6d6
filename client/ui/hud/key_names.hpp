#pragma once

#include "client/ui/input/touch_controls.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Names the controls on screen, by this player's bindings and the device in their hands.
struct KeyNames {
  Bindings bindings;
  bool gamepad = false;
  bool touch = false;  ///< This overrides `gamepad`.
  PadStyle pad_style = PadStyle::xbox;

  static KeyNames at(const Gui& gui, const Bindings& bindings, bool touch) {
    return {bindings, gui.pad_in_hand.has_value(), touch, gui.pad_style};
  }

  /// Returns nothing for an action that has no button.
  [[nodiscard]] std::string of(Action action) const {
    return touch ? std::string(touch_label(action)) : bindings.shown(action, gamepad).label(pad_style);
  }
  [[nodiscard]] Phrase moving() const;
  [[nodiscard]] std::string_view aiming() const { return touch ? "Right thumb" : gamepad ? "Right stick" : "Mouse"; }
  [[nodiscard]] std::string menu() const { return touch ? "Menu" : either("Esc", "Pad Start"); }
  /// Names whichever of two fixed buttons is in the player's hands.
  [[nodiscard]] std::string either(Button key, Button pad) const { return (gamepad ? pad : key).label(pad_style); }

  /// Returns `hint`, with the controls in place of {move}, {aim} and any of `action_names` in braces.
  [[nodiscard]] Phrase fill_in(std::string_view hint) const;
};

}  // namespace gridfire
