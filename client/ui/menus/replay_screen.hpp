#pragma once

#include "client/session/playback.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Draws the HUD over a replay, and the bar that controls it.
class ReplayScreen {
 public:
  /// Both must outlive this.
  ReplayScreen(Gui& gui, Playback& playback) : gui_(gui), playback_(playback) {}

  void take(const InputEvent& event);
  /// Returns false once the viewer is done.
  bool draw(const Frame& frame, Vec2i window);

 private:
  void toggle_pause();
  void draw_timeline(Box box);
  void draw_bar(const HudView& view);

  Gui& gui_;
  Playback& playback_;
  Hud hud_;
  std::optional<float> dragged_to_;
  bool finished_ = false;
  bool scores_ = false;
  bool done_ = false;
};

}  // namespace gridfire
