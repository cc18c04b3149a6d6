#pragma once

#include "client/assets/looks.hpp"
#include "client/scene/painter.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

/// Holds all that the parts of the scene paint from, for one frame.
struct SceneView {
  const Painter& painter;
  const Frame& frame;
  const Looks& looks;
  const HudState& hud_state;
};

constexpr std::uint32_t colour_of(Side side) {
  return side == Side::own ? palette::own : side == Side::friendly ? palette::ally : palette::foe;
}

/// Returns the opacity of a side's shots and effects. Friends' are faint, so that they hide nothing that can hurt.
constexpr float strength_of(Side side) { return side == Side::friendly ? 0.5F : 1; }

}  // namespace gridfire
