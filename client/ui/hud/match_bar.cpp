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

  std::array<BarCell, 3> cells;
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
  if (own != nullptr && !own->spectator) bar.add(Phrase("{}", own->score), "YOU", palette::own);
  add_clock(bar, view, clock_caption);
  if (rival != rows.end())
    bar.add(Phrase("{}", rival->score), rival == rows.begin() ? "LEADER" : "SECOND", palette::foe);
}

BarCells cells_of(const HudView& view) {
  const MatchStatus& match = view.match();
  BarCells bar;
  if (facts_of(match.mode).sides == Sides::party) {
    const bool horde = match.mode == ModeKind::horde;
    const int wave = std::max(match.wave, 1);
    if (horde) bar.add(match.waves > 0 ? Phrase("{} / {}", wave, match.waves) : Phrase("{}", wave), "WAVE");
    if (match.enemies_left > 0) bar.add(Phrase("{}", match.enemies_left), "ENEMIES", palette::monster);
    add_clock(bar, view, horde && match.enemies_left == 0 ? "NEXT WAVE" : "TIME");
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

}  // namespace

void draw_match_bar(const HudView& view) {
  Canvas& canvas = view.canvas;
  const MatchStatus& match = view.match();
  Box column = view.area();
  column = column.centred(column.w - 2 * 250, column.h);

  if (const BarCells bar = cells_of(view); bar.count > 0) {
    const Box panel = column.cut_top(56, 4).centred(100 * as_float(bar.count), 56);
    draw_fading_plate(view, panel);
    for (std::size_t i = 0; i < bar.count; ++i) {
      const Box cell = panel.column(i, bar.count, 0);
      if (i > 0) canvas.fill({cell.x, cell.y + 12, 1, cell.h - 24}, {palette::white, 0.16F});
      canvas.text(bar.cells[i].value, {cell.x, cell.y + 6, cell.w, 28}, {24, true, bar.cells[i].tint, Align::centre});
      canvas.text(bar.cells[i].caption, {cell.x, cell.y + 34, cell.w, 16}, theme::caption.centred());
    }
  }
  canvas.text(match.objective.str(), column.cut_top(24, 4), theme::strong.centred().with_outline());
  if (match.boss_health > 0) {
    const Box panel = column.cut_top(28).centred(400, 28);
    canvas.plate(panel, 14);
    Box row = panel.inset(12, 0);
    canvas.text("BOSS", row.cut_left(44), theme::caption.in(palette::white));
    canvas.bar(row.centred(row.w, 10), as_float(match.boss_health) / 100, palette::monster);
  }
}

void draw_weapons(const HudView& view) {
  Canvas& canvas = view.canvas;
  const Rules& rules = *view.frame.rules;
  const Gunner& gunner = view.frame.own.gunner;
  if (rules.find(gunner.weapon()) == nullptr) return;
  Box corner = view.area().cut_right(248);

  const Weapon& weapon = rules.weapon(gunner.weapon());
  const Box panel = corner.cut_bottom(68, 6);
  draw_fading_plate(view, panel);
  Box row = panel.inset(16, 10);
  canvas.icon(weapon_sprite(weapon.look), row.cut_left(92, 8).middle(), 60);
  const int ammo = gunner.slots[gunner.held].ammo;
  const bool endless = gunner.held == 0 || weapon.ammo == 0;
  const Tint tint = !endless && ammo * 5 <= weapon.ammo ? theme::danger : Tint{};
  canvas.text(endless ? Phrase("∞") : Phrase("{}", ammo), row.cut_top(30), theme::heading.in(tint).to_right());
  canvas.text(Phrase::title(weapon.name.str()), row, theme::note.to_right());

  int carried = 0;
  for (int slot = 0; slot < weapon_slots; ++slot) carried += gunner.has(slot) ? 1 : 0;
  for (int slot = weapon_slots - 1; slot >= 0 && carried > 1; --slot) {
    if (!gunner.has(slot)) continue;
    const Box box = corner.cut_bottom(28, 4).cut_right(slot == gunner.held ? 124 : 112);
    canvas.plate(box, theme::radius);
    if (slot == gunner.held) canvas.stroke(box, theme::accent, theme::radius, 2);
    Box line = box.inset(10, 0);
    canvas.text(Phrase("{}", slot + 1), line.cut_left(12), theme::caption);
    const Box count = line.cut_right(28);
    if (slot > 0 && rules.weapon(gunner.slots[slot].weapon).ammo > 0) {
      canvas.text(Phrase("{}", gunner.slots[slot].ammo), count, theme::caption.in(palette::white).to_right());
    }
    canvas.icon(weapon_sprite(rules.weapon(gunner.slots[slot].weapon).look), line.middle(), 28);
  }
}

}  // namespace gridfire
