#include "client/scene/particles.hpp"

#include <algorithm>

namespace gridfire {

void Particles::advance(float seconds) {
  for (Particle& particle : ring_) particle.age += seconds;
}

void Particles::paint(const Painter& painter, Stroke stroke) const {
  for (std::size_t index = 0; index < ring_.size(); ++index) {
    const Particle& particle = ring_[(added_ + index) % ring_.size()];
    if (particle.age >= particle.seconds) continue;
    const float left = 1 - particle.age / particle.seconds;
    const float eased = 1 - left * left * left;
    const float presence = std::min(1.F, left * 2);
    const float size = particle.size + (particle.final_size - particle.size) * eased;
    if (!painter.shows(particle.place, size + 2)) continue;
    (painter.*stroke)(particle.sprite, particle.place,
                      {.at = particle.travel * eased,
                       .size = size * (particle.shrinks ? presence : 1),
                       .facing = particle.facing,
                       .tint = from_rgb(particle.colour, particle.opacity * (particle.shrinks ? 1 : presence)),
                       .stretch = {particle.length, 1},
                       .glows = particle.glows});
  }
}

}  // namespace gridfire
