#include "client/ui/menus/emote_wheel.hpp"

#include <cmath>

#include "client/assets/cosmetics.hpp"

namespace gridfire {
namespace {

constexpr int spokes = emote_names.size();
constexpr int spoke_angle = Angle::turn / spokes;
constexpr float wheel_radius = 108;
/// A shorter press leaves the wheel open.
constexpr Duration shortest_hold = 250ms;

int spoke_at(Angle angle) { return (angle - straight_up + wrap_angle(spoke_angle / 2)).raw / spoke_angle; }

}  // namespace

void EmoteWheel::pick(std::optional<int> emote) {
  picked_ = emote;
  close();
}

bool EmoteWheel::take(const InputEvent& event, const Bindings& bindings, Instant now) {
  if (!opened_) return false;
  if (event.kind == InputEvent::Kind::touch_down) {
    const Vec2 way = (event.at - centre_) / scale_;
    const bool on_wheel = std::abs(std::hypot(way.x, way.y) - wheel_radius) < 48;
    pick(on_wheel ? std::optional(spoke_at(angle_of(vec_of({way.x, way.y})))) : std::nullopt);
    return true;
  }
  const std::optional<Action> action = bindings.action_of(event.button);
  if (event.kind == InputEvent::Kind::release && action == Action::emote && aimed_ && now - *opened_ > shortest_hold)
    pick(aimed_);
  if (!event.presses(event.button)) return false;
  if (action == Action::fire) {
    pick(aimed_);
  } else if (event.button.digit() && *event.button.digit() < spokes) {
    pick(event.button.digit());
  } else if (action == Action::emote || event.button == "Esc") {
    close();
  }
  return !opened_;
}

void EmoteWheel::draw(const HudView& view, Angle aim) {
  if (!opened_) return;
  Canvas& canvas = view.canvas;
  aimed_ = view.keys.touch ? std::nullopt : std::optional(spoke_at(aim));
  centre_ = view.camera.centre();
  scale_ = canvas.scale();
  canvas.end_layer();
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const Vec2 way = facing_along(straight_up + wrap_angle(std::int64_t{spoke} * spoke_angle));
    const Vec2 place = view.centre() + way * wheel_radius;
    const bool aimed = spoke == aimed_;
    if (aimed) canvas.disc(place, 39, theme::accent);
    canvas.disc(place, aimed ? 36 : 32, theme::glass);
    canvas.icon(emote_sprite(spoke), place, aimed ? 50 : 42);
    if (!view.keys.touch && !view.keys.gamepad)
      canvas.text(Phrase("{}", spoke + 1), Box::around(place + way * 50.F, 20, 20),
                  theme::small_strong.centred().with_outline());
  }
}

}  // namespace gridfire
