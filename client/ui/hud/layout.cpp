#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

/// On a touch screen, buttons take this much of the top, and thumbs this much of each bottom corner.
constexpr float button_row = 72;
constexpr float thumb_side = 284;
constexpr float thumb_height = 312;

}  // namespace

Box HudView::area() const {
  constexpr float room_above_and_below = 2 * 172;
  const Box all = canvas.bounds();
  if (keys.touch && canvas.narrow()) return Box{0, button_row - 8, all.w, all.h - button_row - thumb_height}.inset(8);
  if (keys.touch) return all.inset(8);
  const Rect world(camera.view());
  return all
      .centred(std::min(all.w, world.width / canvas.scale()),
               std::min(all.h, world.height / canvas.scale() + room_above_and_below))
      .inset(16);
}

HudLayout HudView::layout() const {
  HudLayout places;
  Box box = area();
  places.compact = keys.touch || canvas.narrow();
  Box bottom = box.cut_bottom(places.compact ? 48 : 68, 6);
  if (keys.touch && !canvas.narrow())
    bottom = bottom.centred(std::min(canvas.bounds().w - 2 * thumb_side, 560.F), bottom.h);
  places.weapons = bottom.cut_right(places.compact ? bottom.w * 0.48F : 300, 6);
  places.vitals = bottom.cut_left(places.compact ? bottom.w - bottom.h - 6 : 280, 6);
  places.ability = bottom.cut_left(bottom.h);

  if (canvas.narrow()) {
    places.left = box.cut_left(136, 8);
    places.top = box;
    return places;
  }
  places.left = box.cut_left(places.compact ? 136 : 232, 18);
  if (keys.touch) places.left.cut_top(button_row - 8);
  places.right = box.cut_right(places.compact ? 136 : 232, 18).cut_top(places.compact ? 3 * 30 : 5 * 30);
  places.top = box;
  return places;
}

}  // namespace gridfire
