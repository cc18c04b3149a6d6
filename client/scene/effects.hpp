#pragma once

#include "client/scene/particles.hpp"
#include "common/core/random.hpp"

namespace gridfire {

/// Holds what cues leave behind: sparks, smoke and fire in the air, marks on the ground, and a shake of the view.
class Effects {
 public:
  explicit Effects(const Grid& ground) : ground_(&ground) {}

  /// Begins a frame, and starts the effects of its cues.
  void advance(const Frame& frame, float seconds);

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
  void start_shot(const Cue& cue, const Weapon& weapon);
  void start_hit(const Cue& cue, std::uint32_t colour);
  void start_death(const Cue& cue, const Rules& rules);
  void start_blast(Point place, float radius);
  void start_mark(Sprite sprite, Point place, float size, std::uint32_t colour);
  void start_ripple(Point place, std::uint32_t colour, float from, float to);
  void leave_trails(const Frame& frame);
  void spray(Particles& particles, Particle particle, const Spray& how);
  float roll(float low, float high);
  Offset any_way() { return facing_at(roll(0, 6.2832F)); }

  const Grid* ground_;
  Particles marks_{96};
  Particles litter_{192};
  Particles air_{640};
  Random random_;
  float until_trails_ = 0;
  float shake_tiles_ = 0;
  Offset shake_;
};

}  // namespace gridfire
