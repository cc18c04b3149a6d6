#pragma once

#include "client/assets/looks.hpp"
#include "client/scene/painter.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

/// Holds all that the parts of the scene paint from, for one frame.
struct SceneView {
  [[nodiscard]] SceneView with(const Painter& other) const { return {other, frame, looks, hud_state, flashes}; }

  const Painter& painter;
  const Frame& frame;
  const Looks& looks;
  const HudState& hud_state;
  /// This is false for a player who has asked for fewer flashes.
  bool flashes = true;
};

/// Returns whether an edit has just happened, in or near the view.
inline bool is_seen(const Frame& frame, const SeenEdit& edit) {
  const Point away = point_of(centre_of(edit.cell)) - frame.camera;
  return edit.fresh && std::abs(away.x) < camera_columns / 2.0 + 2 && std::abs(away.y) < camera_rows / 2.0 + 2;
}

constexpr std::uint32_t colour_of(Side side) {
  return side == Side::own ? palette::own : side == Side::friendly ? palette::ally : palette::foe;
}

/// Returns the opacity of a side's shots and effects. Friends' are faint, so that they hide nothing that can hurt.
constexpr float strength_of(Side side) { return side == Side::friendly ? 0.5F : 1; }

}  // namespace gridfire
