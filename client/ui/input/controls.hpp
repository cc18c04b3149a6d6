#pragma once

#include <bitset>

#include "client/platform/input_event.hpp"
#include "client/scene/camera.hpp"
#include "client/session/frame.hpp"
#include "client/ui/input/preferences.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

/// Turns input events into the player's `Input`.
class Controls {
 public:
  explicit Controls(const Bindings& bindings) : bindings_(bindings) {}

  void take(const InputEvent& event, Instant now);
  /// Lets go of every button and stick, as when a menu opens.
  void go_neutral();
  /// `frame` is the last one, and tells which weapons there are to choose from.
  Input input(const Frame& frame, const Camera& camera, Instant now);

  [[nodiscard]] bool holds(Action action) const;
  /// Returns the pointer's place in pixels, while it is the mouse that aims.
  [[nodiscard]] std::optional<Vec2> pointer() const;

  bool assists_aim = false;

 private:
  enum class AimSource : std::uint8_t { feet, mouse, stick };

  void take_press(Button button, Instant now);
  void take_pointer(Vec2 at, Instant now);
  [[nodiscard]] std::optional<Angle> heading(Instant now) const;
  void choose_weapon(int slot);
  void turn_weapons(const Frame& frame);

  const Bindings& bindings_;
  std::bitset<std::size(button_names)> held_;
  /// A tap moves the player in its direction until then, even if it began and ended within one frame.
  std::array<Instant, 4> tapped_until_{};
  Instant keep_aim_until_;
  Vec2 move_stick_;
  AimSource aim_source_ = AimSource::feet;
  Vec2 pointer_;
  std::optional<Vec2> pointer_rest_;  ///< The mouse lay here when it last did not aim.
  Instant pointer_used_;
  int weapon_turns_ = 0;
  Input input_;
};

}  // namespace gridfire
