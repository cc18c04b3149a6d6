#pragma once

#include <span>
#include <vector>

#include "client/platform/input_event.hpp"
#include "client/ui/input/preferences.hpp"

namespace gridfire {

/// A round button on a touch screen.
struct TouchButton {
  std::string_view label;
  std::optional<Action> action;  ///< The menu's button has none.
  /// This is in units from the bottom right corner, or from the top left one where it is positive.
  Vec2 offset;
  float radius = 0;
};

/// Returns the label of the button for `action`, or nothing.
std::string_view touch_label(Action action);

/// Twin sticks and buttons, which turn touches into the events that a gamepad would send. A stick appears wherever a
/// thumb lands: the left half of the screen moves, and the right half aims, and fires when it is pushed past halfway.
class TouchControls {
 public:
  static constexpr float stick_reach = 64;
  static constexpr float firing_tilt = 0.5F;

  struct Stick {
    Vec2 middle;
    Vec2 tilt;
    std::optional<int> finger;
  };

  explicit TouchControls(const Bindings& bindings) : bindings_(bindings) {}

  /// `size` is the screen's in units, and `scale` the pixels to a unit.
  void fit(Vec2 size, float scale);
  /// Takes every event, and passes those that a touch makes to `listener`.
  void take(const InputEvent& event, const InputListener& listener);
  /// Forgets the fingers that are down, and sends nothing for them.
  void let_go();

  /// Returns whether the screen was touched since another device was last pressed.
  [[nodiscard]] bool in_use() const { return in_use_; }
  void set_in_use() { in_use_ = true; }

  /// The button for being ready is there only in a warm-up.
  void offer_ready(bool offered) { offers_ready_ = offered; }
  [[nodiscard]] std::span<const TouchButton> buttons() const;
  [[nodiscard]] Vec2 place_of(const TouchButton& button) const;
  [[nodiscard]] bool holds(const TouchButton& button) const;
  /// The stick that moves comes first.
  [[nodiscard]] const std::array<Stick, 2>& sticks() const { return sticks_; }

 private:
  struct Hold {
    int finger = 0;
    const TouchButton* button = nullptr;
  };

  void land(int finger, Vec2 at, const InputListener& listener);
  void push(Stick& stick, Vec2 at, const InputListener& listener);
  void lift(int finger, const InputListener& listener);
  void send(std::optional<Action> action, bool down, const InputListener& listener) const;

  const Bindings& bindings_;
  Vec2 size_;
  float scale_ = 1;
  std::array<Stick, 2> sticks_;
  std::vector<Hold> holds_;
  bool firing_ = false;
  bool in_use_ = false;
  bool offers_ready_ = false;
};

}  // namespace gridfire
