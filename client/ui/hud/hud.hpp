#pragma once

#include "client/audio/mixer.hpp"
#include "client/ui/hud/banners.hpp"
#include "client/ui/hud/damage_numbers.hpp"
#include "client/ui/hud/exit_guide.hpp"

namespace gridfire {

/// The HUD lies over the world, in a match and in a replay. It takes no input.
class Hud {
 public:
  /// Takes in the frame's cues and the HUD state's news, and plays their sounds. Call it once a frame.
  void observe(const HudView& view, Mixer& audio);

  void announce(const Banner& announcement, Instant now, Mixer& audio);

  /// Draws what stands in the world: names, numbers, arrows, pings, emotes and the direction of damage.
  void draw_marks(const HudView& view) const;
  /// Returns the room below the minimap and the party.
  Box draw_panels(const HudView& view) const;
  void draw_crosshair(const HudView& view, Vec2 at) const;

 private:
  /// A flash shows briefly.
  struct Flash {
    Instant at{-24h};
    Tint tint;
    Angle from;
  };

  void observe_cues(const HudView& view);
  void observe_status(const HudView& view, Mixer& audio);
  void observe_news(const HudView& view, const News& news, Mixer& audio);
  void observe_hints(const HudView& view);
  void draw_health(const HudView& view) const;
  void draw_condition(const HudView& view) const;
  void draw_messages(const HudView& view) const;

  int scene_number_ = -1;
  std::optional<std::uint64_t> news_seen_;
  Instant last_frame_;
  std::int64_t seconds_left_ = 0;
  float trailing_health_ = 0;
  float trailing_boss_health_ = 0;
  bool ability_ready_ = true;
  DamageNumbers damage_numbers_;
  ExitGuide exit_guide_;
  Flash hit_;
  Flash shot_;
  std::array<Flash, 6> hurts_;
  Banner banner_;
  Instant announced_{-24h};
  std::optional<ModeKind> introduced_;
  std::optional<int> wave_;
  Flash toast_;  ///< A toast reports a kill or a pickup.
  Phrase toast_text_;
  std::vector<std::size_t> hint_markers_;
  Flash hint_;
  Instant hint_left_;
  Phrase hint_text_;
};

}  // namespace gridfire
