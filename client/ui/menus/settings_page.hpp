#pragma once

#include "client/ui/input/preferences.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Changes take effect as they are made.
class SettingsPage {
 public:
  /// Returns false once the player is done.
  bool draw(Gui& gui, Preferences& preferences);

 private:
  struct Slot {
    Action action;
    std::size_t index;

    friend bool operator==(Slot, Slot) = default;
  };

  void draw_general(Gui& gui, Box box, Preferences& preferences);
  void draw_bindings(Gui& gui, Box box, const Bindings& bindings);
  void capture(Gui& gui, Bindings& bindings);

  std::optional<std::string> name_;  ///< This is the name as it is being typed, and may be empty.
  std::optional<Slot> listening_;
};

}  // namespace gridfire
