#include "client/scene/bodies.hpp"

#include "client/scene/figure.hpp"

namespace gridfire {
namespace {

void paint_each(const SceneView& view, const BodyAnimations& animations, BodyKind kind, auto&& paint) {
  for (const SeenBody& body : view.frame.bodies) {
    if (body.state.kind != kind || !view.painter.shows(body.place, 4)) continue;
    const BodyAnimation& animation = animations.of(body.id);
    const Painter painter = view.painter.faded(1 - animation.hidden);
    if (animation.hidden < 1) paint(Figure(view.with(painter), body, animation));
  }
}

}  // namespace

void paint_under_bodies(const SceneView& view, const BodyAnimations& animations) {
  paint_each(view, animations, BodyKind::prop, paint_under_prop);
  paint_each(view, animations, BodyKind::enemy, paint_under_enemy);
  paint_each(view, animations, BodyKind::player, paint_under_player);
}

void paint_bodies(const SceneView& view, const BodyAnimations& animations) {
  const auto players = [&](bool lying) {
    paint_each(view, animations, BodyKind::player, [&](const Figure& figure) {
      if (figure.body.side != Side::own && figure.body.state.is(downed) == lying) paint_player(figure);
    });
  };
  paint_each(view, animations, BodyKind::prop, paint_prop);
  players(true);
  paint_each(view, animations, BodyKind::enemy, paint_enemy);
  players(false);
}

void paint_over_effects(const SceneView& view, const BodyAnimations& animations) {
  const Painter raised = view.painter.raised();
  const SceneView above = view.with(raised);
  // A warning reaches into the view from an enemy that is outside it.
  for (const SeenBody& body : view.frame.bodies) {
    if (body.state.kind == BodyKind::enemy && body.state.is(winding_up))
      paint_warning(Figure(above, body, animations.of(body.id)));
  }
  paint_each(above, animations, BodyKind::player, [](const Figure& figure) {
    if (figure.body.side == Side::own) paint_player(figure);
  });
}

}  // namespace gridfire
