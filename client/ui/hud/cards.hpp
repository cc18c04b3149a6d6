#pragma once

#include "client/ui/hud/hud_view.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Offers the player its perks as cards, and then shows whom the party waits for.
class CardScreen {
 public:
  /// Follows the frame's offer. Returns whether cards have just appeared, so that the controls must let go.
  bool observe(const HudView& view, Mixer& audio);
  /// While cards show, the screen needs the pointer and takes the presses.
  [[nodiscard]] bool showing() const { return offer_.has_value(); }

  /// Players are still firing and hopping when cards appear, so presses count only after a pause in them.
  void take(const InputEvent& event, Instant now, Gui& gui, const Bindings& bindings);
  /// Returns the pick to send, once for each offer.
  std::optional<TakeCard> draw(Gui& gui, const HudView& view);

 private:
  void draw_heading(const HudView& view, Box box) const;
  /// Draws the players who have yet to choose, and the time that they have left.
  void draw_waiting(const HudView& view, Box box) const;

  std::optional<Offer> offer_;
  Instant appeared_;
  Instant armed_;
  std::optional<int> keyed_;  ///< A digit has named this card.
  std::optional<int> taken_;
  /// These two outlast the offer. Everyone has chosen when they hold this many perks.
  int perks_due_ = 0;
  std::optional<Tick> deadline_;
  int scene_number_ = -1;
};

}  // namespace gridfire
