#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

void draw_fading_plate(const HudView& view, Box box) {
  const auto in_world = [&](Vec2 at) { return point_of(view.camera.to_world(at * view.canvas.scale())); };
  const Point low = in_world({box.x, box.y});
  const Point high = in_world({box.right(), box.bottom()});
  double nearest = 1;
  for (const SeenBody& body : view.frame.bodies) {
    const Point& at = body.place;
    const double gap = std::max(std::max(low.x - at.x, at.x - high.x), std::max(low.y - at.y, at.y - high.y));
    if (gap < nearest && body.side == Side::hostile && body.state.solid()) nearest = std::max(gap, 0.0);
  }
  view.canvas.opacity = 0.8F + 0.2F * as_float(nearest);
  view.canvas.plate(box);
  view.canvas.opacity = 1;
}

}  // namespace gridfire
