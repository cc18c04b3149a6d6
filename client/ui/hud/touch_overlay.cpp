#include "client/ui/hud/touch_overlay.hpp"

namespace gridfire {
namespace {

void draw_round_pad(Canvas& canvas, Vec2 middle, float radius, std::string_view label, bool held) {
  const Box box = Box::around(middle, 2 * radius, 2 * radius);
  canvas.disc(middle, radius, held ? Tint{palette::white, 0.3F} : Tint{palette::ink, 0.35F});
  canvas.stroke(box, {palette::white, held ? 0.8F : 0.35F}, radius, 2);
  canvas.text(label, box, theme::small_strong.in({palette::white, 0.85F}).centred());
}

}  // namespace

void draw_touch_controls(Canvas& canvas, const TouchControls& touch) {
  constexpr float knob_radius = 28;
  canvas.end_layer();
  for (const TouchButton& button : touch.buttons()) {
    draw_round_pad(canvas, touch.place_of(button), button.radius, button.label, touch.holds(button));
  }
  for (const TouchControls::Stick& stick : touch.sticks()) {
    const std::string_view label = stick.finger ? "" : &stick == touch.sticks().data() ? "Move" : "Fire";
    draw_round_pad(canvas, stick.middle, TouchControls::stick_reach, "", false);
    draw_round_pad(canvas, stick.middle + stick.tilt * TouchControls::stick_reach, knob_radius, label,
                   stick.finger.has_value());
  }
}

}  // namespace gridfire
