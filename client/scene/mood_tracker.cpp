#include "client/scene/mood_tracker.hpp"

#include <algorithm>
#include <cmath>

namespace gridfire {
namespace {

/// Counts what is near and hostile, in enemies.
float threat_in(const Frame& frame) {
  const auto threatens = [&](const auto& seen) {
    constexpr double near_tiles = 14;
    const Point away = seen.place - frame.camera;
    return seen.side == Side::hostile && away.x * away.x + away.y * away.y < near_tiles * near_tiles;
  };
  float threat = 0.25F * static_cast<float>(std::ranges::count_if(frame.bullets, threatens));
  for (const SeenBody& body : frame.bodies) {
    if (body.state.kind <= BodyKind::enemy && body.state.solid() && threatens(body))
      threat += body.state.kind == BodyKind::player ? 3.F : 1.F;
  }
  return threat;
}

DangerLevel danger_in(const Frame& frame, const MatchStatus& match) {
  constexpr float overwhelming = 9;
  constexpr int low_health = 35;
  if (match.phase != Phase::playing) return DangerLevel::calm;
  const float threat = threat_in(frame);
  const bool versus = facts_of(match.mode).sides != Sides::party;
  const bool weak = frame.own.presence == Presence::alive && frame.own.health <= low_health;
  const bool climax = match.ring || match.dropping ? match.ring && match.players_left <= 3
                      : versus                     ? (match.deadline && *match.deadline - frame.tick < 30s) ||
                                     std::ranges::count(match.beacons, BeaconKind::carried_flag, &Beacon::kind) > 0
                               : match.boss && match.boss_health <= low_health;
  if (climax || threat >= overwhelming || (weak && threat > 0) || frame.own.presence == Presence::downed)
    return DangerLevel::peril;
  const bool hurt = std::ranges::count(frame.cues, CueKind::hurt, &Cue::kind) > 0;
  return threat > 0 || hurt || match.boss ? DangerLevel::fight : DangerLevel::calm;
}

std::string_view piece_for(const Frame& frame, const HudState& hud_state, std::string_view theme) {
  const MatchStatus& match = hud_state.match_state.match;
  if (match.phase == Phase::finished) return is_defeat(hud_state, frame.own) ? "lost" : "won";
  if (match.phase == Phase::waiting) return theme;
  if (facts_of(match.mode).sides != Sides::party) return "versus";
  return match.boss ? "boss" : theme;
}

}  // namespace

bool is_defeat(const HudState& hud_state, const OwnState& own) {
  const MatchStatus& match = hud_state.match_state.match;
  const bool plays = own.presence != Presence::spectating;
  if (match.champion != nobody) return plays && match.champion != own.id;
  if (match.winner == Team::none) return plays;
  if (facts_of(match.mode).sides == Sides::party) return match.winner == Team::monsters;
  // One who is out of a royale takes the side of whom it watches, so only its row says where it finished.
  const ScoreRow* row = facts_of(match.mode).sides == Sides::squads ? hud_state.row_of(own.id) : nullptr;
  return plays && (row != nullptr ? row->placing != 1 : match.winner != own.team);
}

Mood MoodTracker::follow(const Frame& frame, const HudState& hud_state, Duration elapsed) {
  const DangerLevel now = danger_in(frame, hud_state.match_state.match);
  fight_left_ = now >= DangerLevel::fight ? fight_hold : std::max(Duration{}, fight_left_ - elapsed);
  peril_left_ = now == DangerLevel::peril ? peril_hold : std::max(Duration{}, peril_left_ - elapsed);
  const DangerLevel held = peril_left_ > 0s   ? DangerLevel::peril
                           : fight_left_ > 0s ? DangerLevel::fight
                                              : DangerLevel::calm;
  const std::string_view theme = name_of(frame.map->theme);
  return {.piece = piece_for(frame, hud_state, theme), .danger = held, .theme = theme};
}

}  // namespace gridfire
