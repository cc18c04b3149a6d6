#pragma once

#include <vector>

#include "client/scene/painter.hpp"

namespace gridfire {

/// A sprite that drifts, changes size and fades.
struct Particle {
  Sprite sprite = Sprite::disc;
  Point place;
  /// It goes this far in all, quickly at first.
  Offset travel;
  Offset facing{1, 0};
  float size = 1;
  float final_size = 1;
  /// It is stretched by this much along its facing.
  float length = 1;
  std::uint32_t colour = palette::white;
  float opacity = 1;
  float seconds = 0;
  bool glows = false;
  /// Ends by shrinking away instead of fading.
  bool shrinks = false;
  /// It moves for this many seconds, and then lies still. Zero is all its life.
  float settles = 0;
  /// As it moves it turns by this many radians, and rises and falls by this many tiles.
  float turn = 0;
  float arc = 0;
  /// It lights the ground this many tiles round.
  float shines = 0;
  float age = 0;
};

/// A fixed number of particles. A new one takes the place of the oldest.
class Particles {
 public:
  explicit Particles(std::size_t capacity) : ring_(capacity) {}

  void add(const Particle& particle) { ring_[added_++ % ring_.size()] = particle; }
  void advance(float seconds);

  using Stroke = void (Painter::*)(Sprite, const Point&, const SpriteInstance&) const;
  /// Paints the oldest first.
  void paint(const Painter& painter, Stroke stroke) const;

 private:
  std::vector<Particle> ring_;
  std::size_t added_ = 0;
};

}  // namespace gridfire
