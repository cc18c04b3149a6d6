#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

constexpr float score_row_height = 24;

struct ScoreColumns {
  explicit ScoreColumns(Box row)
      : name(row.inset(12, 0)),
        rank(name.cut_left(40, 12)),
        ping(name.cut_right(72)),
        deaths(name.cut_right(72)),
        kills(name.cut_right(72)),
        score(name.cut_right(72, 8)) {}

  Box name, rank, ping, deaths, kills, score;
};

void draw_score_row(const HudView& view, Box box, const ScoreRow& row) {
  Canvas& canvas = view.canvas;
  const Tint side = row.spectator ? theme::dim : view.tint_of(row.team, row.id);
  canvas.fill(box.inset(0, 1),
              row.id == view.frame.own.id ? side.faded(0.24F)
              : row.team == Team::none    ? Tint{palette::white, 0.05F}
                                          : side.faded(0.11F),
              4);
  if (row.team != Team::none) canvas.fill({box.x, box.y + 1, 3, box.h - 2}, view.tint_of(row.team));

  ScoreColumns columns(box);
  const TextStyle figure = theme::small.to_right();
  canvas.text(Phrase("{}", row.rank), columns.rank, theme::note.to_right());
  if (row.spectator) canvas.text("WATCHING", columns.name.cut_right(80), theme::caption.to_right());
  canvas.text(view.hud_state.name_of(row.id), columns.name,
              theme::small_strong.in(row.team == Team::none && row.id != view.frame.own.id ? Tint{} : side));
  canvas.text(Phrase("{}", row.score), columns.score, theme::small_strong.to_right());
  canvas.text(Phrase("{}", row.kills), columns.kills, figure);
  canvas.text(Phrase("{}", row.deaths), columns.deaths, figure);
  const auto player = view.hud_state.players.find(row.id);
  const bool bot = player != view.hud_state.players.end() && player->second.bot;
  canvas.text(bot ? Phrase("Bot") : Phrase("{}", row.ping_ms), columns.ping, theme::note.to_right());
}

}  // namespace

float score_table_height(std::size_t rows) { return as_float(rows + 1) * score_row_height; }

void draw_score_table(const HudView& view, Box box) {
  Canvas& canvas = view.canvas;
  const ScoreColumns heads(box.cut_top(score_row_height));
  canvas.text("PLAYER", heads.name, theme::caption);
  for (const auto& [title, cell] : {std::pair{"#", heads.rank},
                                    {"SCORE", heads.score},
                                    {"KILLS", heads.kills},
                                    {"DEATHS", heads.deaths},
                                    {"PING", heads.ping}}) {
    canvas.text(title, cell, theme::caption.to_right());
  }

  const auto& rows = view.hud_state.scoreboard.rows;
  const std::size_t count = std::min(rows.size(), static_cast<std::size_t>((box.h + 0.5F) / score_row_height));
  const ScoreRow* own = view.own_row();
  int last_rank = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const ScoreRow& row = i + 1 == count && own != nullptr && own > &rows[i] ? *own : rows[i];
    const Box line = box.cut_top(score_row_height);
    draw_score_row(view, line, row);
    if (row.rank > last_rank + 1) canvas.fill({line.x, line.y - 1, line.w, 2}, theme::dim);
    last_rank = row.rank;
  }
}

void draw_scoreboard(const HudView& view) {
  Canvas& canvas = view.canvas;
  const Scoreboard& board = view.hud_state.scoreboard;
  canvas.end_layer();
  const Box panel = canvas.bounds().centred(680, score_table_height(board.rows.size()) + 96);
  canvas.panel(panel);
  Box box = panel.inset(20);
  Box head = box.cut_top(48, 8).inset(4, 0);
  canvas.text(Phrase("{} player{}", board.total, board.total == 1 ? "" : "s"), head.cut_right(120),
              theme::note.to_right());
  canvas.text(view.mode_and_map(), head.cut_top(28), theme::large);
  canvas.text(view.hud_state.server_name, head, theme::note);
  draw_score_table(view, box);
}

}  // namespace gridfire
