#pragma once

#include "client/assets/looks.hpp"
#include "client/scene/particles.hpp"
#include "common/core/random.hpp"
#include "common/map/thing_tiles.hpp"

namespace gridfire {

/// Holds what cues leave behind: sparks, smoke and fire in the air, marks on the ground, and a shake of the view.
class Effects {
 public:
  /// `dust` is the colour of what feet and bullets kick up.
  Effects(const Grid& ground, const Looks& looks, std::uint32_t dust) : ground_(&ground), looks_(&looks), dust_(dust) {}

  /// Begins a frame, and starts the effects of its cues and edits. Without `flashes`, nothing flares.
  void advance(const Frame& frame, const ThingLayer& things, float seconds, bool flashes);

  /// Returns how far the view is thrown, in tiles.
  [[nodiscard]] Offset shake() const { return shake_; }
  void paint_ground(const Painter& painter) const;
  void paint_air(const Painter& painter) const { air_.paint(painter, &Painter::light); }

 private:
  /// Several particles thrown from one place.
  struct Spray {
    int count;
    /// These are the middle of the fan, and its half-width in radians.
    Offset along{1, 0};
    float spread = 3.1416F;
    /// No particle goes more tiles than this.
    float reach;
  };

  void start(const Cue& cue, const Frame& frame);
  void start_shot(const Cue& cue);
  void start_spawn(const Cue& cue, const Rules& rules);
  void start_effect(const Cue& cue);
  void start_arc(Point from, Point to);
  void start_flare(Point place, std::uint32_t colour, float size, float seconds);
  void start_hit(const Cue& cue, std::uint32_t colour);
  void start_death(const Cue& cue, const Rules& rules);
  void start_blast(Point place, float radius);
  void start_mark(Sprite sprite, Point place, float size, std::uint32_t colour);
  void start_ripple(Point place, std::uint32_t colour, float from, float to);
  void start_sparkle(Point place, std::uint32_t colour);
  void start_corpse(const Cue& cue, Sprite sprite, float size, float seconds);
  void start_debris(Point place, std::uint32_t colour, int count, float size, float length);
  void start_edit(const SeenEdit& edit, const ThingLayer& things);
  [[nodiscard]] Particle puff(Point place, float size, float opacity) const;
  void leave_trails(const Frame& frame);
  void add(Particles& particles, Particle particle) const;
  [[nodiscard]] std::uint32_t colour_of_body(const Cue& cue) const;
  void spray(Particles& particles, Particle particle, const Spray& how);
  float roll(float low, float high);
  Offset any_way() { return facing_at(roll(0, 6.2832F)); }

  const Grid* ground_;
  const Looks* looks_;
  std::uint32_t dust_;
  bool flashes_ = true;
  Particles marks_{96};
  Particles corpses_{40};
  Particles debris_{256};
  Particles litter_{192};
  Particles air_{768};
  Random random_;
  /// These belong to the cue that is being started: its opacity, and its distance from the camera.
  float strength_ = 1;
  float distance_ = 0;
  /// Counts recent blasts. When it is high, a blast is only a wave and a flash, so that a chain hides no enemy.
  float blasts_ = 0;
  float until_trails_ = 0;
  float shake_tiles_ = 0;
  Offset shake_;
};

}  // namespace gridfire
