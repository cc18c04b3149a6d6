#include "client/ui/input/controls.hpp"

#include <cmath>
#include <utility>

#include "client/ui/input/aim_assist.hpp"

namespace gridfire {
namespace {

constexpr Duration shortest_tap = 35ms;
/// Two fingers never leave a diagonal at the same time. Aim waits this long for the second.
constexpr Duration diagonal_grace = 90ms;
/// A player who fires by key after leaving the mouse alone for this long is playing without it.
constexpr Duration mouse_abandoned = 10s;
constexpr float mouse_wake_pixels = 6;
constexpr float dead_zone = 0.3F;

std::optional<Angle> tilt_of(Vec2 stick) {
  if (std::hypot(stick.x, stick.y) < dead_zone) return std::nullopt;
  return angle_of(vec_of({stick.x, stick.y}));
}

}  // namespace

bool Controls::holds(Action action) const {
  return std::ranges::any_of(bindings_.of(action), [&](Button button) { return held_[button.index()]; });
}

std::optional<Vec2> Controls::pointer() const {
  return aim_source_ == AimSource::mouse ? std::optional(pointer_) : std::nullopt;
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
  const std::optional<Action> action = bindings_.action_of(button);
  if (!action) {
    if (const auto slot = button.digit(); slot && *slot < weapon_slots) choose_weapon(*slot);
  } else if (*action <= Action::right) {
    tapped_until_[static_cast<std::size_t>(*action)] = now + shortest_tap;
    keep_aim_until_ = {};
  } else if (*action == Action::fire) {
    press(input_.presses.fire);
    if (!button.on_keyboard() && !button.on_gamepad()) {
      aim_source_ = AimSource::mouse;
      pointer_used_ = now;
    } else if (aim_source_ == AimSource::mouse && (button.on_gamepad() || now - pointer_used_ > mouse_abandoned)) {
      aim_source_ = AimSource::feet;
      pointer_rest_ = pointer_;
    }
  } else if (*action == Action::hop) {
    press(input_.presses.hop);
  } else if (*action == Action::ability) {
    press(input_.presses.ability);
  } else if (*action == Action::drop) {
    press(input_.presses.drop);
  } else if (*action == Action::next_weapon || *action == Action::previous_weapon) {
    weapon_turns_ += *action == Action::next_weapon ? 1 : -1;
  }
}

void Controls::take_pointer(Vec2 at, Instant now) {
  pointer_ = at;
  pointer_used_ = now;
  if (!pointer_rest_ || std::hypot(at.x - pointer_rest_->x, at.y - pointer_rest_->y) > mouse_wake_pixels) {
    aim_source_ = AimSource::mouse;
    pointer_rest_.reset();
  }
}

void Controls::take(const InputEvent& event, Instant now) {
  switch (event.kind) {
    case InputEvent::Kind::press:
      // A key that was down before a menu closed takes hold again with its first repeat, and counts as no press.
      if (event.repeat) held_.set(event.button.index());
      if (!event.repeat) take_press(event.button, now);
      break;
    case InputEvent::Kind::release:
      held_.reset(event.button.index());
      if (const auto action = bindings_.action_of(event.button); action && *action <= Action::right) {
        // A tap that is still being played out may turn the aim.
        if (now >= tapped_until_[static_cast<std::size_t>(*action)]) keep_aim_until_ = now + diagonal_grace;
      }
      break;
    case InputEvent::Kind::pointer:
      take_pointer(event.at, now);
      break;
    case InputEvent::Kind::move_stick:
      move_stick_ = event.at;
      break;
    case InputEvent::Kind::aim_stick:
      if (const auto tilt = tilt_of(event.at)) {
        input_.aim = *tilt;
        aim_source_ = AimSource::stick;
        pointer_rest_ = pointer_;
      }
      break;
    case InputEvent::Kind::focus_lost:
      go_neutral();
      break;
    default:
      break;
  }
}

std::optional<Angle> Controls::heading(Instant now) const {
  const auto goes = [&](Action action) {
    return holds(action) || now < tapped_until_[static_cast<std::size_t>(action)] ? 1 : 0;
  };
  const Vec way{tiles(goes(Action::right) - goes(Action::left)), tiles(goes(Action::down) - goes(Action::up))};
  return way == Vec{} ? tilt_of(move_stick_) : angle_of(way);
}

void Controls::turn_weapons(const Frame& frame) {
  const int turns = std::exchange(weapon_turns_, 0);
  if (turns == 0 || frame.rules == nullptr) return;
  int slot = frame.own.gunner.held;
  for (int left = std::abs(turns); left > 0;) {
    slot = (slot + weapon_slots + (turns > 0 ? 1 : -1)) % weapon_slots;
    if (frame.own.gunner.has(slot)) --left;
  }
  choose_weapon(slot);
}

Input Controls::input(const Frame& frame, const Camera& camera, Instant now) {
  turn_weapons(frame);
  input_.heading = heading(now);
  input_.firing = holds(Action::fire);
  if (aim_source_ == AimSource::mouse) input_.aim = camera.aim_at(pointer_);
  if (aim_source_ == AimSource::feet && input_.heading && now >= keep_aim_until_) input_.aim = *input_.heading;
  Input sent = input_;
  if (assists_aim && aim_source_ == AimSource::stick) sent.aim = assisted_aim(frame, input_.aim);
  return sent;
}

}  // namespace gridfire
