#pragma once

#include "client/assets/mode_styles.hpp"
#include "client/scene/camera.hpp"
#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"
#include "client/ui/hud/key_names.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// Says where each part of the HUD goes. On a touch screen the parts are small, and keep clear of thumbs and buttons.
struct HudLayout {
  bool compact = false;
  /// These are columns, which are filled from the top. A narrow screen has no right one.
  Box left, top, right;
  Box vitals, ability, weapons;
};

/// Holds all that the parts of the HUD draw from, for one frame.
struct HudView {
  Canvas& canvas;
  const Frame& frame;
  const HudState& hud_state;
  Camera camera;
  /// This is on the clock that stamped the HUD state's news.
  Instant now;
  KeyNames keys;

  [[nodiscard]] const MatchStatus& match() const { return hud_state.match_state.match; }
  [[nodiscard]] Scoring scoring() const { return mode_style(match().mode).scoring; }
  /// Returns whether the mode hands out the weapon, so that the player can neither change it nor drop it.
  [[nodiscard]] bool has_one_weapon() const { return scoring() == Scoring::ladder; }
  [[nodiscard]] Phrase mode_and_map() const {
    return Phrase("{}  ·  {}", facts_of(match().mode).title, Phrase::title(hud_state.map_name).view());
  }
  /// Returns where the HUD's panels go. In a very wide or tall window they stay by the world.
  [[nodiscard]] Box area() const;
  [[nodiscard]] HudLayout layout() const;
  [[nodiscard]] float tile() const { return as_float(camera.tile()) / canvas.scale(); }
  [[nodiscard]] Vec2 on_canvas(Vec place) const { return camera.to_window(place) / canvas.scale(); }
  [[nodiscard]] Vec2 centre() const { return camera.centre() / canvas.scale(); }
  [[nodiscard]] Duration until(Tick tick) const { return std::chrono::duration_cast<Duration>(tick - frame.tick); }

  /// Returns false for a spectator, and in a replay.
  [[nodiscard]] bool plays() const { return frame.own.presence != Presence::spectating; }
  [[nodiscard]] Team home_team() const { return palette::cool_team(frame.own.team); }
  /// Names a team by its colour on this screen.
  [[nodiscard]] std::string_view team_name(Team team) const { return team == home_team() ? "Blue" : "Orange"; }
  [[nodiscard]] Tint tint_of(Team team, EntityId id = nobody) const {
    if (id != nobody && id == frame.own.id) return palette::own;
    return team == Team::monsters ? palette::monster : team == home_team() ? palette::ally : palette::foe;
  }
  /// The home team's comes first.
  [[nodiscard]] std::pair<int, int> team_scores() const {
    return {match().score_of(home_team()), match().score_of(rival_of(home_team()))};
  }
  [[nodiscard]] const ScoreRow* own_row() const { return hud_state.row_of(frame.own.id); }
  /// Returns null if the body is not in the frame.
  [[nodiscard]] const SeenBody* body_of(EntityId id) const {
    const auto body = std::ranges::find(frame.bodies, id, &SeenBody::id);
    return body == frame.bodies.end() ? nullptr : &*body;
  }
  [[nodiscard]] const SeenBody* own_body() const { return body_of(frame.own.id); }
  [[nodiscard]] Outfit outfit_of(EntityId id) const {
    const auto player = hud_state.players.find(id);
    return player == hud_state.players.end() ? Outfit{} : player->second.outfit;
  }
  [[nodiscard]] bool is_bot(EntityId id) const {
    const auto player = hud_state.players.find(id);
    return player != hud_state.players.end() && player->second.bot;
  }
  /// Returns null if the match has no boss at present.
  [[nodiscard]] const EnemyKind* boss() const {
    const std::optional<int> kind = match().boss;
    return kind && *kind < std::ssize(frame.rules->enemies) ? &frame.rules->enemies[*kind] : nullptr;
  }
};

constexpr Tint health_tint(int per_cent) {
  return per_cent <= 30 ? theme::danger : per_cent <= 60 ? palette::gold : palette::health;
}

// These parts of the HUD keep no state.

/// Draws a plate that fades as a foe nears, so that it hides none.
void draw_fading_plate(const HudView& view, Box box);
/// Draws the scores, the clock, the objective and the boss's health. Returns the room below them.
Box draw_match_bar(const HudView& view, float trailing_boss_health);
void draw_weapons(const HudView& view);
void draw_ability(const HudView& view);
/// Draws one icon for each kind of perk, as high as the row.
void draw_perks(const HudView& view, Box row, const PerkList& perks, Align align = Align::left);
void draw_player_portrait(const HudView& view, Box box, EntityId id, std::optional<Tint> ring = std::nullopt);
/// Takes the top of `column`.
void draw_party(const HudView& view, Box& column);
/// Draws the health, weapon and perks of the player whom the camera follows.
void draw_watched(const HudView& view);
/// Returns the box that it took, at the top left.
Box draw_minimap(const HudView& view);
void draw_kill_feed(const HudView& view);
/// Draws upwards in `box`, without the newest `skipped` lines. Lines fade, unless `open`. Returns whether there
/// are older ones that did not fit.
bool draw_chat_log(const HudView& view, Box box, bool open, int skipped = 0);
void draw_names(const HudView& view);
/// With `way_out`, one arrow points at that place and stands for all the destinations.
void draw_beacon_arrows(const HudView& view, std::optional<Vec> way_out);
void draw_pings(const HudView& view);
void draw_emotes(const HudView& view);

/// Returns the height that a table of `rows` needs.
float score_table_height(std::size_t rows);
/// Draws as many rows as fit, the player's own among them.
void draw_score_table(const HudView& view, Box box);
void draw_scoreboard(const HudView& view);

}  // namespace gridfire
