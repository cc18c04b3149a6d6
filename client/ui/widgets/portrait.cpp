#include "client/ui/widgets/portrait.hpp"

#include "client/assets/cosmetics.hpp"

namespace gridfire {

void draw_portrait(Canvas& canvas, Vec2 middle, float size, std::size_t colour, std::size_t hat,
                   std::optional<Tint> ring) {
  const float rim = ring ? std::max(1.5F, size / 20) : 0;
  if (ring) canvas.disc(middle, size / 2, *ring);
  canvas.disc(middle, size / 2 - rim, theme::well);
  canvas.disc(middle, size / 2 - rim, {player_colour(colour), 0.3F});
  const Vec2 head = middle + Vec2(0, 0.02F * size);
  const float tile = 0.62F * size;
  canvas.icon(Sprite::bust, head, tile, player_colour(colour));
  canvas.icon(Sprite::face, head, tile);
  if (const std::optional<Sprite> sprite = hat_sprite(hat)) canvas.icon(*sprite, head, tile);
}

}  // namespace gridfire
