#pragma once

#include "client/assets/sounds.hpp"
#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

/// A banner shows large words at the top of the screen, briefly.
struct Banner {
  Phrase text;
  Phrase detail;
  Tint tint;
  Sound sound = Sound::alert;
  std::optional<Sprite> picture;
  Duration life = 2400ms;
};

/// Returns nothing for a milestone that is announced in another way.
std::optional<Banner> banner_for(const HudView& view, const MilestoneNotice& notice);
/// Names the mode and the map, or gives a campaign's briefing.
Banner opening_banner(const HudView& view);
Banner wave_banner(const MatchStatus& match);

/// Draws at the top of `column`.
void draw_banner(const HudView& view, Box column, const Banner& banner, Duration age);

}  // namespace gridfire
