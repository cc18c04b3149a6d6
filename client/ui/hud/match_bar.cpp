#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

struct BarCell {
  Phrase value;
  std::string_view caption;
  Tint tint;
};

/// Holds the figures at the top of the screen, from left to right.
struct BarCells {
  void add(const Phrase& value, std::string_view caption, Tint tint = {}) { cells[count++] = {value, caption, tint}; }

  std::array<BarCell, 4> cells;
  std::size_t count = 0;
};

void add_clock(BarCells& bar, const HudView& view, std::string_view caption) {
  if (!view.match().deadline) return;
  const Duration left = view.until(*view.match().deadline);
  bar.add(Phrase::clock(left), caption, left < 11s ? Tint{palette::gold} : Tint{});
}

void add_duel(BarCells& bar, const HudView& view, std::string_view clock_caption) {
  const ScoreRow* own = view.own_row();
  const auto& rows = view.hud_state.scoreboard.rows;
  const auto rival = std::ranges::find_if(rows, [&](const ScoreRow& row) { return &row != own && !row.spectator; });
  const int rungs = view.scoring() == Scoring::ladder ? view.match().score_limit : 0;
  const auto shown = [&](int score) {
    return rungs > 0 ? Phrase("{} / {}", std::clamp(score + 1, 1, rungs), rungs) : Phrase("{}", score);
  };
  if (own != nullptr && !own->spectator) bar.add(shown(own->score), rungs > 0 ? "WEAPON" : "YOU", palette::own);
  add_clock(bar, view, clock_caption);
  if (rival != rows.end()) bar.add(shown(rival->score), rival == rows.begin() ? "LEADER" : "SECOND", palette::foe);
}

void add_royale(BarCells& bar, const HudView& view) {
  const MatchStatus& match = view.match();
  if (match.phase == Phase::waiting) return;
  bar.add(Phrase("{}", match.players_left), "ALIVE");
  if (match.squads_left > 0) bar.add(Phrase("{}", match.squads_left), "SQUADS");
  const bool closes = match.ring && view.frame.tick >= match.ring->starts;
  add_clock(bar, view, match.dropping ? "LANDING" : closes ? "CLOSING" : "RING MOVES");
  if (const ScoreRow* own = view.own_row(); own != nullptr && !own->spectator && !match.dropping)
    bar.add(Phrase("{}", own->kills), "KILLS", palette::own);
}

BarCells cells_of(const HudView& view) {
  const MatchStatus& match = view.match();
  BarCells bar;
  if (facts_of(match.mode).sides == Sides::party) {
    const bool in_waves = view.scoring() == Scoring::waves;
    const int wave = std::max(match.wave, 1);
    if (in_waves) bar.add(match.waves > 0 ? Phrase("{} / {}", wave, match.waves) : Phrase("{}", wave), "WAVE");
    if (match.challenge.danger > 0) bar.add(Phrase("{}", match.challenge.danger), "DANGER", theme::danger);
    if (match.enemies_left > 0) bar.add(Phrase("{}", match.enemies_left), "ENEMIES", palette::monster);
    add_clock(bar, view, in_waves && match.enemies_left == 0 ? "NEXT WAVE" : "TIME");
  } else if (facts_of(match.mode).sides == Sides::squads) {
    add_royale(bar, view);
  } else if (facts_of(match.mode).sides == Sides::each_alone) {
    add_duel(bar, view, "TIME");
  } else {
    const auto [ours, theirs] = view.team_scores();
    const bool plays = view.plays();
    bar.add(Phrase("{}", ours), plays ? "YOUR TEAM" : "BLUE", palette::ally);
    add_clock(bar, view, "TIME");
    bar.add(Phrase("{}", theirs), plays ? "RIVALS" : "ORANGE", palette::foe);
  }
  return bar;
}

/// Notches mark where the boss's phases begin.
void draw_boss_bar(const HudView& view, Box panel, float trailing_health) {
  Canvas& canvas = view.canvas;
  const EnemyKind* boss = view.boss();
  draw_fading_plate(view, panel);
  Box row = panel.inset(12, 0);
  const Phrase name = boss != nullptr ? Phrase::title(boss->name.str()) : Phrase("Boss");
  row.cut_left(canvas.text(name, Box(row).cut_left(row.w / 3), theme::small_strong), 10);
  const Box bar = row.centred(row.w, 12);
  canvas.bar(bar, trailing_health / 100, {palette::white, 0.75F});
  canvas.bar(bar, as_float(view.match().boss_health) / 100, palette::monster, {0, 0});
  if (boss == nullptr) return;
  for (const BossPhase& phase : boss->phases)
    canvas.fill({bar.x + bar.w * as_float(phase.below) / 100 - 1, bar.y, 3, bar.h}, palette::ink);
}

}  // namespace

Box draw_match_bar(const HudView& view, float trailing_boss_health) {
  Canvas& canvas = view.canvas;
  const MatchStatus& match = view.match();
  const HudLayout layout = view.layout();
  Box column = layout.top;
  const bool boss = match.boss_health > 0;
  // A boss's bar takes the place of the figures and the objective, which keeps the top of the view clear.
  if (boss) draw_boss_bar(view, column.cut_top(32, 6).centred(std::min(column.w, 560.F), 32), trailing_boss_health);
  if (boss && !match.deadline) return column;

  if (const BarCells bar = cells_of(view); bar.count > 0) {
    const float height = layout.compact ? 44 : 52;
    const Box panel = column.cut_top(height, 2).centred(std::min(column.w, 100 * as_float(bar.count)), height);
    draw_fading_plate(view, panel);
    for (std::size_t i = 0; i < bar.count; ++i) {
      Box cell = panel.column(i, bar.count, 0).inset(0, 4);
      if (i > 0) canvas.fill({cell.x, cell.y + 8, 1, cell.h - 16}, {palette::white, 0.16F});
      canvas.text(bar.cells[i].caption, cell.cut_bottom(16), theme::caption.centred());
      canvas.text(bar.cells[i].value, cell, {layout.compact ? 20.F : 24.F, true, bar.cells[i].tint, Align::centre});
    }
  }
  const TextStyle style = (layout.compact ? theme::small_strong : theme::strong).centred().with_outline();
  const std::string_view objective = match.objective.str();
  const Box words = column.cut_top(canvas.height_of(objective, column.w, style), 2);
  if (!objective.empty())
    draw_fading_plate(view, words.centred(std::min(words.w, canvas.width_of(objective, style) + 24), words.h));
  canvas.paragraph(objective, words, style);
  return column;
}

}  // namespace gridfire
