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
    const float to_go = particle.settles > 0 ? std::max(0.F, 1 - particle.age / particle.settles) : left;
    const float eased = 1 - to_go * to_go * to_go;
    const float presence = std::min(1.F, left * 2);
    const float size = particle.size + (particle.final_size - particle.size) * eased;
    if (particle.shines > 0)
      painter.shine({particle.place, particle.shines, particle.colour, 3 * particle.opacity * left});
    if (!painter.shows(particle.place, size + 2)) continue;
    (painter.*stroke)(
        particle.sprite, particle.place,
        {.at = particle.travel * eased - Offset(0, 4 * particle.arc * to_go * (1 - to_go)),
         .size = size * (particle.shrinks ? presence : 1),
         .facing = particle.turn == 0 ? particle.facing : turned(facing_at(particle.turn * eased), particle.facing),
         .tint = from_rgb(particle.colour, particle.opacity * (particle.shrinks ? 1 : presence)),
         .stretch = {particle.length, 1},
         .glows = particle.glows});
  }
}

}  // namespace gridfire
