#include "client/ui/input/preferences.hpp"

#include <algorithm>

namespace gridfire {

std::optional<Action> Bindings::action_of(Button button) const {
  for (std::size_t action = 0; button && action < slots_.size(); ++action) {
    if (std::ranges::count(slots_[action], button) > 0) return static_cast<Action>(action);
  }
  return std::nullopt;
}

Button Bindings::shown(Action action, bool gamepad) const {
  const Slots& slots = of(action);
  if (gamepad && slots[gamepad_slot]) return slots[gamepad_slot];
  return slots[0] ? slots[0] : slots[1];
}

bool Bindings::bind(Action action, std::size_t slot, Button button) {
  Button& target = slots_[static_cast<std::size_t>(action)].at(slot);
  if (button) {
    const bool fixed =
        button == "Esc" || button == "F11" || button == "Pad Start" || button.name().starts_with("Stick");
    if (fixed || button.on_gamepad() != (slot == gamepad_slot)) return false;
    const Button replaced = target;
    for (Slots& slots : slots_) std::ranges::replace(slots, button, replaced);
  }
  target = button;
  return true;
}

}  // namespace gridfire
