#include "client/assets/looks.hpp"
#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

constexpr float score_row_height = 24;

/// A narrow table leaves out the deaths and the ping.
struct ScoreColumns {
  ScoreColumns(Box row, bool builds) : name(row.inset(8, 0)) {
    const bool roomy = row.w >= 420;
    rank = name.cut_left(28, 8);
    portrait = name.cut_left(row.h, 6).inset(1);
    if (roomy) ping = name.cut_right(48);
    if (roomy) deaths = name.cut_right(64);
    kills = name.cut_right(52);
    score = name.cut_right(56, 8);
    if (builds) build = name.cut_right(std::max(name.w - 150, name.w * 0.55F)).inset(0, 1);
  }

  Box name, rank, portrait, build, score, kills, deaths, ping;
};

bool has_builds(const HudView& view) {
  return std::ranges::any_of(view.hud_state.scoreboard.rows, [](const ScoreRow& row) { return !row.perks.empty(); });
}

bool has_teams(const HudView& view) { return facts_of(view.match().mode).sides == Sides::two_teams; }

void draw_score_row(const HudView& view, Box box, const ScoreRow& row, bool builds) {
  Canvas& canvas = view.canvas;
  const Tint side = row.spectator ? theme::dim : view.tint_of(row.team, row.id);
  canvas.fill(box.inset(0, 1),
              row.id == view.frame.own.id ? side.faded(0.24F)
              : row.team == Team::none    ? Tint{palette::white, 0.05F}
                                          : side.faded(0.11F),
              4);
  if (row.team != Team::none) canvas.fill({box.x, box.y + 1, 3, box.h - 2}, view.tint_of(row.team));

  ScoreColumns columns(box, builds);
  draw_player_portrait(view, columns.portrait, row.id);
  const Rules& rules = *view.frame.rules;
  if (row.ability && index_of(*row.ability) < rules.abilities.size() && box.w >= 420) {
    Box& cell = builds ? columns.build : columns.name;
    canvas.icon(icon_of(rules.ability(*row.ability)), (builds ? cell.cut_left(24, 10) : cell.cut_right(24)).middle(),
                22);
  }
  if (builds) draw_perks(view, columns.build, row.perks);
  const TextStyle figure = theme::small.to_right();
  canvas.text(Phrase("{}", row.placing > 0 ? row.placing : row.rank), columns.rank, theme::note.to_right());
  if (row.spectator && !builds) canvas.text("WATCHING", columns.name.cut_right(80), theme::caption.to_right());
  canvas.text(view.hud_state.name_of(row.id), columns.name,
              theme::small_strong.in(row.team == Team::none && row.id != view.frame.own.id ? Tint{} : side));
  canvas.text(Phrase("{}", row.score), columns.score, theme::small_strong.to_right());
  canvas.text(Phrase("{}", row.kills), columns.kills, figure);
  if (columns.ping.w <= 0) return;
  canvas.text(Phrase("{}", row.deaths), columns.deaths, figure);
  canvas.text(view.is_bot(row.id) ? Phrase("Bot") : Phrase("{}", row.ping_ms), columns.ping, theme::note.to_right());
}

using ScoreRows = BoundedVector<const ScoreRow*, decltype(Scoreboard::rows)::limit>;

/// Returns as many of the rows that `keeps` as fit under a heading in `height`, the player's own among them.
ScoreRows rows_in(const HudView& view, float height, auto&& keeps) {
  const auto room = static_cast<std::size_t>(std::max(0.F, (height + 0.5F) / score_row_height - 1));
  ScoreRows rows;
  for (const ScoreRow& row : view.hud_state.scoreboard.rows) {
    if (!keeps(row)) continue;
    if (rows.size() < room) {
      rows.push_back(&row);
    } else if (room > 0 && row.id == view.frame.own.id) {
      rows[room - 1] = &row;
    }
  }
  return rows;
}

/// A line parts two teams, and otherwise marks where ranks are left out.
void draw_rows(const HudView& view, Box box, const ScoreRows& rows) {
  Canvas& canvas = view.canvas;
  const bool builds = has_builds(view);
  const ScoreColumns heads(box.cut_top(score_row_height), builds);
  canvas.text("PLAYER", heads.name, theme::caption);
  if (builds) canvas.text("BUILD", heads.build, theme::caption);
  for (const auto& [title, cell] : {std::pair{"#", heads.rank},
                                    {"SCORE", heads.score},
                                    {"KILLS", heads.kills},
                                    {"DEATHS", heads.deaths},
                                    {"PING", heads.ping}}) {
    if (cell.w > 0) canvas.text(title, cell, theme::caption.to_right());
  }
  const ScoreRow* above = nullptr;
  for (const ScoreRow* row : rows) {
    const Box line = box.cut_top(score_row_height);
    draw_score_row(view, line, *row, builds);
    if (above != nullptr && (has_teams(view) ? row->team != above->team : row->rank > above->rank + 1))
      canvas.fill({line.x, line.y - 1, line.w, 2}, theme::dim);
    above = row;
  }
}

/// Spectators are listed with the second team.
bool is_home(const HudView& view, const ScoreRow& row) { return row.team == view.home_team() && !row.spectator; }

void draw_team(const HudView& view, Box box, bool home) {
  const Team team = home ? view.home_team() : rival_of(view.home_team());
  const Box title = box.cut_top(32, 4);
  view.canvas.fill(title, view.tint_of(team).faded(0.3F), 6);
  const std::string_view name = !view.plays() ? view.team_name(team) : home ? "Your team" : "Rivals";
  view.canvas.text(name, title.inset(12, 0), theme::strong);
  view.canvas.text(Phrase("{}", view.match().score_of(team)), title.inset(12, 0), theme::large.to_right());
  draw_rows(view, box, rows_in(view, box.h, [&](const ScoreRow& row) { return is_home(view, row) == home; }));
}

}  // namespace

float score_table_height(std::size_t rows) { return as_float(rows + 1) * score_row_height; }

void draw_score_table(const HudView& view, Box box) {
  ScoreRows rows = rows_in(view, box.h, [](const ScoreRow&) { return true; });
  if (has_teams(view))
    std::ranges::sort(rows, {}, [&](const ScoreRow* row) { return std::pair{!is_home(view, *row), row}; });
  draw_rows(view, box, rows);
}

void draw_scoreboard(const HudView& view) {
  Canvas& canvas = view.canvas;
  const Scoreboard& board = view.hud_state.scoreboard;
  const bool apart = has_teams(view) && !canvas.narrow();
  const auto home = static_cast<std::size_t>(
      std::ranges::count_if(board.rows, [&](const ScoreRow& row) { return is_home(view, row); }));
  const float tables =
      apart ? score_table_height(std::max(home, board.rows.size() - home)) + 36 : score_table_height(board.rows.size());
  canvas.end_layer();
  const Box screen = canvas.bounds().inset(8);
  const Box panel = screen.centred(std::min(screen.w, apart              ? 1000.F
                                                      : has_builds(view) ? 860.F
                                                                         : 680.F),
                                   std::min(screen.h, tables + 96));
  canvas.panel(panel);
  Box box = panel.inset(canvas.narrow() ? 8 : 20, 20);
  Box head = box.cut_top(48, 8).inset(4, 0);
  canvas.text(Phrase("{} player{}", board.total, board.total == 1 ? "" : "s"), head.cut_right(120),
              theme::note.to_right());
  canvas.text(view.mode_and_map(), head.cut_top(28), theme::large);
  canvas.text(view.hud_state.server_name, head, theme::note);
  if (!apart) return draw_score_table(view, box);
  for (const int side : {0, 1}) draw_team(view, box.column(side, 2, 16), side == 0);
}

}  // namespace gridfire
