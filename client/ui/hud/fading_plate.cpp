#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

void draw_fading_plate(const HudView& view, Box box) {
  float nearest = 1;
  for (const SeenBody& body : view.frame.bodies) {
    if (body.side != Side::hostile || !body.state.solid()) continue;
    const Vec2 at = view.on_canvas(vec_of(body.place));
    nearest = std::min(
        nearest, std::max({0.F, box.x - at.x, at.x - box.right(), box.y - at.y, at.y - box.bottom()}) / view.tile());
  }
  view.canvas.opacity = 0.8F + 0.2F * nearest;
  view.canvas.plate(box);
  view.canvas.opacity = 1;
}

}  // namespace gridfire
