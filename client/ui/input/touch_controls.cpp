#include "client/ui/input/touch_controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridfire {
namespace {

/// A thumb hits a button from this far beyond its rim.
constexpr float button_margin = 6;
constexpr Vec2 stick_rest{130, 150};

constexpr std::array touch_buttons{
    TouchButton{"Hop", Action::hop, {-56, -262}, 40},    TouchButton{"Swap", Action::next_weapon, {-252, -200}, 30},
    TouchButton{"Menu", std::nullopt, {36, 36}, 27},     TouchButton{"Chat", Action::chat, {98, 36}, 27},
    TouchButton{"Score", Action::scores, {160, 36}, 27}, TouchButton{"Skill", Action::ability, {-150, -276}, 36},
    TouchButton{"Drop", Action::drop, {222, 36}, 27},    TouchButton{"Ping", Action::ping, {-236, -280}, 27},
    TouchButton{"Emote", Action::emote, {284, 36}, 27},  TouchButton{"Ready", Action::ready, {346, 36}, 27},
};

float length_of(Vec2 way) { return std::hypot(way.x, way.y); }

}  // namespace

std::string_view touch_label(Action action) {
  const auto found = std::ranges::find(touch_buttons, action, &TouchButton::action);
  return action == Action::fire ? "Right thumb" : found == touch_buttons.end() ? "" : found->label;
}

std::span<const TouchButton> TouchControls::buttons() const {
  static_assert(touch_buttons.back().action == Action::ready);
  return std::span(touch_buttons).first(touch_buttons.size() - (offers_ready_ ? 0 : 1));
}

Vec2 TouchControls::place_of(const TouchButton& button) const {
  return button.offset.x < 0 ? size_ + button.offset : button.offset;
}

bool TouchControls::holds(const TouchButton& button) const {
  return std::ranges::count(holds_, &button, &Hold::button) > 0;
}

void TouchControls::fit(Vec2 size, float scale) {
  size_ = size;
  scale_ = scale;
  if (!sticks_[0].finger) sticks_[0].middle = {stick_rest.x, size.y - stick_rest.y};
  if (!sticks_[1].finger) sticks_[1].middle = size - stick_rest;
}

void TouchControls::let_go() {
  sticks_ = {};
  holds_.clear();
  firing_ = false;
}

void TouchControls::send(std::optional<Action> action, bool down, const InputListener& listener) const {
  // A click would hand the aim to the mouse, so the gamepad's button comes first.
  const Button button = action ? bindings_.shown(*action, true) : Button("Esc");
  if (button) listener({.kind = down ? InputEvent::Kind::press : InputEvent::Kind::release, .button = button});
}

void TouchControls::land(int finger, Vec2 at, const InputListener& listener) {
  for (const TouchButton& button : buttons()) {
    if (length_of(at - place_of(button)) > button.radius + button_margin) continue;
    holds_.push_back({finger, &button});
    return send(button.action, true, listener);
  }
  Stick& stick = sticks_[at.x < size_.x / 2 ? 0 : 1];
  if (!stick.finger) stick = {.middle = at, .finger = finger};
}

void TouchControls::push(Stick& stick, Vec2 at, const InputListener& listener) {
  const Vec2 way = at - stick.middle;
  stick.tilt = way / std::max(length_of(way), stick_reach);
  // The stick follows a thumb that leaves it, so that turning back never takes longer than crossing it.
  stick.middle = at - stick.tilt * stick_reach;
  const bool aims = &stick == &sticks_[1];
  listener({.kind = aims ? InputEvent::Kind::aim_stick : InputEvent::Kind::move_stick, .at = stick.tilt});
  const bool firing = length_of(stick.tilt) > firing_tilt;
  if (aims && std::exchange(firing_, firing) != firing) send(Action::fire, firing, listener);
}

void TouchControls::lift(int finger, const InputListener& listener) {
  for (Stick& stick : sticks_) {
    if (stick.finger != finger) continue;
    push(stick, stick.middle, listener);
    stick.finger.reset();
  }
  const auto hold = std::ranges::find(holds_, finger, &Hold::finger);
  if (hold == holds_.end()) return;
  const std::optional<Action> action = hold->button->action;
  holds_.erase(hold);
  send(action, false, listener);
}

void TouchControls::take(const InputEvent& event, const InputListener& listener) {
  using enum InputEvent::Kind;
  if (event.kind == press || event.kind == touch_down) in_use_ = event.kind == touch_down;
  if (event.kind == focus_lost) let_go();
  if (event.kind == touch_down || event.kind == touch_up) lift(event.finger, listener);
  if (event.kind == touch_down) land(event.finger, event.at / scale_, listener);
  for (Stick& stick : sticks_) {
    if (event.kind == touch_move && stick.finger == event.finger) push(stick, event.at / scale_, listener);
  }
}

}  // namespace gridfire
