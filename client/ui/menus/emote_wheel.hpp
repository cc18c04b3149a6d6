#pragma once

#include <utility>

#include "client/platform/input_event.hpp"
#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

/// Rings the player with emotes while it runs on. The aim picks one, and to fire or to let go of a held button sends
/// it. So does a digit, or a touch on it.
class EmoteWheel {
 public:
  void open(Instant now) { opened_ = now; }
  void close() { opened_.reset(); }
  [[nodiscard]] bool is_open() const { return opened_.has_value(); }

  /// Returns whether the event was for the wheel.
  bool take(const InputEvent& event, const Bindings& bindings, Instant now);
  void draw(const HudView& view, Angle aim);
  /// Gives the emote that was picked, once.
  std::optional<int> take_picked() { return std::exchange(picked_, std::nullopt); }

 private:
  void pick(std::optional<int> emote);

  std::optional<Instant> opened_;
  std::optional<int> picked_;
  std::optional<int> aimed_ = 0;  ///< A finger aims at none: it taps one.
  Vec2 centre_;                   ///< This is in pixels.
  float scale_ = 1;
};

}  // namespace gridfire
