// This file starts the particles of the effects that triggers set off.

#include <algorithm>

#include "client/scene/effects.hpp"

namespace gridfire {
namespace {

/// An effect with a radius sends a wave out to it, and each throws a few motes.
struct EffectStyle {
  std::uint32_t colour = palette::white;
  Sprite mote = Sprite::spark;
  float mote_size = 0.5F;
  bool tinted = true;
  bool rises = false;
};

EffectStyle style_of(EffectKind effect) {
  // clang-format off
  switch (effect) {
    case EffectKind::burn: return {0xff8f3d, Sprite::flame, 0.7F, false};
    case EffectKind::chill: return {0x9fe8ff, Sprite::flake, 0.8F, false};
    case EffectKind::stun: return {0xfff27a};
    case EffectKind::pull: return {0xb07bff, Sprite::tracer, 1};
    case EffectKind::heal: return {palette::health, Sprite::cross, 0.32F, true, true};
    case EffectKind::shield: return {0x6fc8ff};
    case EffectKind::refund: return {palette::gold, Sprite::ammo, 0.4F, false, true};
    case EffectKind::recharge: return {palette::own, Sprite::spark, 0.5F, true, true};
    default: return {0xe8f6ff};
  }
  // clang-format on
}

}  // namespace

void Effects::start_effect(const Cue& cue) {
  const auto radius = static_cast<float>(cue.radius);
  if (cue.effect == EffectKind::blast) return start_blast(cue.place, radius);
  if (cue.effect == EffectKind::arc) return start_arc(cue.place, cue.to);
  const EffectStyle style = style_of(cue.effect);
  const bool inwards = cue.effect == EffectKind::pull;
  if (radius > 0) start_ripple(cue.place, style.colour, inwards ? radius : radius * 0.3F, inwards ? 0.2F : radius);
  if (cue.effect == EffectKind::shield) start_ripple(cue.place, style.colour, 1.3F, 0.7F);
  const int motes = radius > 0 ? 6 : style.rises ? 1 : 2;
  for (int mote = 0; mote < motes; ++mote) {
    const Offset way = any_way();
    const Offset out = way * (std::max(radius, 0.7F) * roll(0.5F, 0.95F));
    add(air_, {.sprite = style.mote,
               .place = inwards || style.rises ? cue.place + out : cue.place,
               .travel = inwards       ? -out
                         : style.rises ? Offset(0, -0.8F)
                                       : out,
               .facing = inwards ? -way : Offset(1, 0),
               .size = style.mote_size,
               .final_size = style.mote_size * (style.rises ? 1 : 0.5F),
               .colour = style.tinted ? style.colour : palette::white,
               .seconds = style.rises ? 0.7F : 0.4F});
  }
}

/// An arc is a chain of short strokes, each bent off the straight line.
void Effects::start_arc(Point from, Point to) {
  const Offset span = offset_of(to - from);
  const int strokes = std::clamp(static_cast<int>(std::hypot(span.x, span.y) * 1.5F), 3, 8);
  Point start = from;
  for (int stroke = 1; stroke <= strokes; ++stroke) {
    const Point end =
        blend(from, to, static_cast<double>(stroke) / strokes) + any_way() * (stroke < strokes ? 0.3F : 0);
    const Offset way = offset_of(end - start);
    const float length = std::max(0.01F, std::hypot(way.x, way.y));
    for (const auto& [colour, width] : {std::pair{0x4d7dffU, 0.8F}, {palette::white, 0.28F}}) {
      add(air_, {.sprite = Sprite::solid,
                 .place = blend(start, end, 0.5),
                 .facing = way / length,
                 .size = width,
                 .final_size = width,
                 .length = (length + 0.06F) / (sprite_bounds(Sprite::solid).width * width),
                 .colour = colour,
                 .seconds = 0.2F});
    }
    start = end;
  }
  start_flare(to, 0x8fb8ff, 1.8F, 0.2F);
}

}  // namespace gridfire
