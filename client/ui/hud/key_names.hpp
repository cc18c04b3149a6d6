#pragma once

#include "client/ui/input/touch_controls.hpp"
#include "client/ui/widgets/phrase.hpp"

namespace gridfire {

/// Names the controls on screen, by this player's bindings and the device in their hands.
struct KeyNames {
  Bindings bindings;
  bool gamepad = false;
  bool touch = false;  ///< This overrides `gamepad`.

  /// Returns nothing for an action that has no button.
  [[nodiscard]] std::string of(Action action) const {
    return touch ? std::string(touch_label(action)) : bindings.shown(action, gamepad).label();
  }
  [[nodiscard]] Phrase moving() const;
  [[nodiscard]] std::string_view aiming() const { return touch ? "Right thumb" : gamepad ? "Right stick" : "Mouse"; }
  [[nodiscard]] std::string_view menu() const { return touch ? "Menu" : gamepad ? "Start" : "Esc"; }

  /// Returns `hint`, with the controls in place of {move}, {aim} and any of `action_names` in braces.
  [[nodiscard]] Phrase fill_in(std::string_view hint) const;
};

}  // namespace gridfire
