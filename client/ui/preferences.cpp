#include "client/ui/preferences.hpp"

#include <algorithm>

namespace gridfire {

std::optional<Deed> Bindings::deed_of(Button button) const {
  for (std::size_t deed = 0; button && deed < slots_.size(); ++deed) {
    if (std::ranges::count(slots_[deed], button) > 0) return static_cast<Deed>(deed);
  }
  return std::nullopt;
}

Button Bindings::shown(Deed deed, bool gamepad) const {
  const Slots& slots = of(deed);
  if (gamepad && slots[gamepad_slot]) return slots[gamepad_slot];
  return slots[0] ? slots[0] : slots[1];
}

bool Bindings::bind(Deed deed, std::size_t slot, Button button) {
  Button& target = slots_[static_cast<std::size_t>(deed)].at(slot);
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
