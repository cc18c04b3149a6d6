#include "client/ui/hud/damage_numbers.hpp"

namespace gridfire {
namespace {

constexpr Duration number_life = 750ms;

}  // namespace

void DamageNumbers::note(const Cue& cue, Instant now) {
  if ((cue.kind != CueKind::hit_marker && cue.kind != CueKind::kill) || cue.damage <= 0) return;
  const auto running = std::ranges::find_if(tallies_, [&](const Tally& tally) {
    return tally.body == cue.body && !tally.fatal && now - tally.at < number_life;
  });
  const bool adds = running != tallies_.end();
  Tally& tally = adds ? *running : *std::ranges::min_element(tallies_, {}, &Tally::at);
  tally = {now, cue.body, cue.place, cue.damage + (adds ? tally.damage : 0), cue.kind == CueKind::kill};
}

void DamageNumbers::draw(const HudView& view) const {
  for (const Tally& tally : tallies_) {
    const Duration age = view.now - tally.at;
    if (age > number_life) continue;
    const Vec2 at = view.on_canvas(vec_of(tally.place)) - Vec2(0, 0.8F * view.tile() + 26 * seconds_in(age));
    const Tint tint{tally.fatal ? palette::gold : palette::white, presence(age + 120ms, number_life + 120ms)};
    view.canvas.text(Phrase("{}", tally.damage), Box::around(at, 80, 16),
                     (tally.fatal ? theme::strong : theme::small_strong).in(tint).centred().with_outline());
  }
}

}  // namespace gridfire
