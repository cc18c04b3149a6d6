#include "client/ui/controls.hpp"

#include <cmath>
#include <utility>

namespace gridfire {
namespace {

constexpr Duration shortest_tap = 35ms;
/// Two fingers never leave a diagonal at the same moment. Aim waits this long for the second.
constexpr Duration diagonal_grace = 90ms;
/// Who fires by key after leaving the mouse alone for this long is playing without it.
constexpr Duration mouse_abandoned = 10s;
constexpr float mouse_nudge = 6;
constexpr float dead_zone = 0.3F;

std::optional<Angle> tilt_of(sf::Vector2f stick) {
  if (std::hypot(stick.x, stick.y) < dead_zone) return std::nullopt;
  return angle_of(vec_of({stick.x, stick.y}));
}

}  // namespace

bool Controls::holds(Deed deed) const {
  return std::ranges::any_of(bindings_.of(deed), [&](Button button) { return held_[button.index()]; });
}

std::optional<sf::Vector2f> Controls::pointer() const {
  return aimer_ == Aimer::mouse ? std::optional(pointer_) : std::nullopt;
}

void Controls::go_neutral() {
  held_.reset();
  tapped_until_ = {};
  move_stick_ = {};
}

void Controls::choose_weapon(int slot) {
  input_.chosen = static_cast<std::uint8_t>(slot);
  press(input_.presses.choose);
}

void Controls::take_press(Button button, Instant now) {
  held_.set(button.index());
  const std::optional<Deed> deed = bindings_.deed_of(button);
  if (!deed) {
    if (const auto slot = button.digit(); slot && *slot < max_weapons) choose_weapon(*slot);
  } else if (*deed <= Deed::right) {
    tapped_until_[static_cast<std::size_t>(*deed)] = now + shortest_tap;
    keep_aim_until_ = {};
  } else if (*deed == Deed::fire) {
    press(input_.presses.fire);
    if (!button.on_keyboard() && !button.on_gamepad()) {
      aimer_ = Aimer::mouse;
      pointer_used_ = now;
    } else if (aimer_ == Aimer::mouse && (button.on_gamepad() || now - pointer_used_ > mouse_abandoned)) {
      aimer_ = Aimer::feet;
      pointer_rest_ = pointer_;
    }
  } else if (*deed == Deed::hop) {
    press(input_.presses.hop);
  } else if (*deed == Deed::next_weapon || *deed == Deed::previous_weapon) {
    weapon_turns_ += *deed == Deed::next_weapon ? 1 : -1;
  }
}

void Controls::take_pointer(sf::Vector2f at, Instant now) {
  pointer_ = at;
  pointer_used_ = now;
  if (!pointer_rest_ || std::hypot(at.x - pointer_rest_->x, at.y - pointer_rest_->y) > mouse_nudge) {
    aimer_ = Aimer::mouse;
    pointer_rest_.reset();
  }
}

void Controls::take(const Gesture& gesture, Instant now) {
  switch (gesture.kind) {
    case Gesture::Kind::press:
      // A key that was down before a menu closed takes hold again with its first repeat, and counts as no press.
      if (gesture.repeat) held_.set(gesture.button.index());
      if (!gesture.repeat) take_press(gesture.button, now);
      break;
    case Gesture::Kind::release:
      held_.reset(gesture.button.index());
      if (const auto deed = bindings_.deed_of(gesture.button); deed && *deed <= Deed::right) {
        // A tap that is still being played out may turn the aim.
        if (now >= tapped_until_[static_cast<std::size_t>(*deed)]) keep_aim_until_ = now + diagonal_grace;
      }
      break;
    case Gesture::Kind::pointer:
      take_pointer(gesture.at, now);
      break;
    case Gesture::Kind::move_stick:
      move_stick_ = gesture.at;
      break;
    case Gesture::Kind::aim_stick:
      if (const auto tilt = tilt_of(gesture.at)) {
        input_.aim = *tilt;
        aimer_ = Aimer::stick;
        pointer_rest_ = pointer_;
      }
      break;
    case Gesture::Kind::focus_lost:
      go_neutral();
      break;
    case Gesture::Kind::text:
      break;
  }
}

std::optional<Angle> Controls::heading(Instant now) const {
  const auto goes = [&](Deed deed) {
    return holds(deed) || now < tapped_until_[static_cast<std::size_t>(deed)] ? 1 : 0;
  };
  const Vec way{tiles(goes(Deed::right) - goes(Deed::left)), tiles(goes(Deed::down) - goes(Deed::up))};
  return way == Vec{} ? tilt_of(move_stick_) : angle_of(way);
}

void Controls::turn_weapons(const Frame& frame) {
  const int turns = std::exchange(weapon_turns_, 0);
  if (turns == 0 || frame.rules == nullptr || frame.rules->weapons.empty()) return;
  int slot = frame.own.gunner.held;
  for (int left = std::abs(turns); left > 0;) {
    slot = (slot + max_weapons + (turns > 0 ? 1 : -1)) % max_weapons;
    if (frame.own.gunner.has(slot, *frame.rules)) --left;
  }
  choose_weapon(slot);
}

Input Controls::input(const Frame& frame, const Camera& camera, Instant now) {
  turn_weapons(frame);
  input_.heading = heading(now);
  input_.firing = holds(Deed::fire);
  if (aimer_ == Aimer::mouse) input_.aim = camera.aim_at(pointer_);
  if (aimer_ == Aimer::feet && input_.heading && now >= keep_aim_until_) input_.aim = *input_.heading;
  return input_;
}

}  // namespace gridfire
