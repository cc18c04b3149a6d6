#pragma once

#include "client/scene/body_animations.hpp"
#include "client/scene/scene_view.hpp"

namespace gridfire {

/// A figure is a player, an enemy or a prop, posed for this frame. It paints what they have in common.
struct Figure : SceneView {
  Figure(const SceneView& view, const SeenBody& seen, const BodyAnimation& moving);

  /// A hop lifts the body and a hit knocks it. It grows as it appears, and bobs with each step.
  [[nodiscard]] SpriteInstance pose(float scale) const;
  /// Swings like `Painter::wave`, out of step with other bodies.
  [[nodiscard]] float wave(double hertz, double phase = 0) const;

  void thing(Sprite sprite, const SpriteInstance& instance) const { painter.thing(sprite, body.place, instance); }
  void light(Sprite sprite, const SpriteInstance& instance) const { painter.light(sprite, body.place, instance); }

  /// `lift` is how far a body that hovers is off the ground.
  void paint_shadow(float lift = 0) const;
  /// A hull flashes when it is hit, is blue when it is chilled, and leaves images behind when it dashes.
  void paint_hull(Sprite sprite, SpriteInstance instance) const;
  void paint_flash(const SpriteInstance& muzzle, const GunStyle& gun) const;
  /// Paints flames, frost, stars and shields.
  void paint_conditions() const;
  void paint_health() const;

  const SeenBody& body;
  const BodyAnimation& animation;
  float radius;
  float height;
};

/// Returns the instance moved along its own axes, by tiles of its sprite.
inline SpriteInstance moved(SpriteInstance instance, Offset along_body) {
  instance.at += turned(along_body, instance.facing) * instance.size;
  return instance;
}

/// Each kind of figure has a part that lies under all bodies, and a part that stands.
void paint_under_player(const Figure& figure);
void paint_player(const Figure& figure);
void paint_under_enemy(const Figure& figure);
void paint_enemy(const Figure& figure);
void paint_under_prop(const Figure& figure);
void paint_prop(const Figure& figure);

/// Paints what an enemy that winds up is about to do.
void paint_warning(const Figure& figure);
/// Paints a circle that will be struck, which fills as `nearness` goes from zero to one.
void paint_danger(const Painter& painter, const Point& place, float radius, float nearness);

}  // namespace gridfire
