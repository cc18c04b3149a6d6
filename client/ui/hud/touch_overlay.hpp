#pragma once

#include "client/ui/input/touch_controls.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

void draw_touch_controls(Canvas& canvas, const TouchControls& touch);

}  // namespace gridfire
