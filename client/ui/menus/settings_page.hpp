#pragma once

#include "client/ui/input/preferences.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Binds a button, and returns what the player must know of it: which action lost it, or why it was refused.
std::string rebind(Bindings& bindings, Action action, std::size_t slot, Button button, PadStyle style = PadStyle::xbox);

enum class IdentityMove : std::uint8_t { to_file, from_file };

/// Changes take effect as they are made.
class SettingsPage {
 public:
  /// Returns false once the player is done. With `asked`, it offers to export and import the identity.
  bool draw(Gui& gui, Preferences& preferences, std::optional<IdentityMove>* asked = nullptr);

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
  bool bindings_asked_for_ = false;  ///< A touch screen shows them only then.
  std::optional<Slot> listening_;
  std::string remark_;  ///< This says what else the last new key changed, or why it was refused.
};

}  // namespace gridfire
