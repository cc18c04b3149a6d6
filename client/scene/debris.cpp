// This file starts what falls to the ground: corpses, and the pieces of things that break.

#include "client/scene/effects.hpp"
#include "client/scene/scene_view.hpp"

namespace gridfire {

/// A corpse is thrown back and turns as it falls. It is dark, so that it is never taken for something alive.
void Effects::start_corpse(const Cue& cue, Sprite sprite, float size, float seconds) {
  const Offset front = facing_along(cue.direction);
  Particle corpse{.sprite = sprite,
                  .place = cue.place,
                  .travel = front * -0.7F,
                  .facing = front,
                  .size = size * 1.1F,
                  .final_size = size * 0.85F,
                  .colour = 0x504c5a,
                  .opacity = 0.7F,
                  .seconds = seconds,
                  .settles = 0.4F,
                  .turn = roll(-1.6F, 1.6F),
                  .arc = 0.3F};
  // On water, or in a pit, it sinks.
  const Ground ground = ground_->at(cell_of(vec_of(corpse.place + corpse.travel)));
  if (ground != Ground::grass) corpse.travel = {};
  if (ground_->at(cell_of(vec_of(cue.place))) == Ground::water) {
    corpse.seconds = corpse.settles = 0.7F;
    corpse.shrinks = true;
  }
  corpses_.add(corpse);
}

void Effects::start_debris(Point place, std::uint32_t colour, int count, float size, float length) {
  spray(debris_,
        {.sprite = Sprite::shard,
         .place = place,
         .size = size * 1.4F,
         .final_size = size,
         .length = length,
         .colour = colour,
         .opacity = 0.9F,
         .seconds = 3,
         .settles = 0.45F,
         .turn = 5,
         .arc = 0.5F},
        {.count = count, .reach = 1.7F});
}

void Effects::start_edit(const SeenEdit& edit, const ThingLayer& things) {
  const Point place = point_of(centre_of(edit.cell));
  const ThingLook was = things.of(edit.was);
  const ThingLook is = things.of(edit.is);
  strength_ = 1;
  const auto dust = [&](int count) { spray(air_, puff(place, 0.9F, 0.55F), {.count = count, .reach = 0.9F}); };
  if (was == ThingLook::key || was == ThingLook::chest || was == ThingLook::raised_switch ||
      is == ThingLook::unlocked_door) {
    return start_sparkle(place, palette::gold);
  }
  dust(3);
  if (is != ThingLook::none && is != ThingLook::rubble) return;
  // clang-format off
  switch (was) {
    case ThingLook::crate: return start_debris(place, 0xcf9b58, 8, 0.9F, 2.6F);
    case ThingLook::barrel: return start_debris(place, 0xa83a32, 5, 1.1F, 1.5F);
    case ThingLook::bush: return start_debris(place, 0x5aa44e, 8, 0.7F, 1.5F);
    case ThingLook::ice_block: return start_debris(place, 0xa8e8fa, 8, 1.1F, 1.3F);
    case ThingLook::cracked_wall:
    case ThingLook::pillar: dust(4); return start_debris(place, dust_, 9, 1.4F, 1);
    default: return;
  }
  // clang-format on
}

}  // namespace gridfire
