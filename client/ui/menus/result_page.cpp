#include "client/ui/menus/result_page.hpp"

#include <algorithm>
#include <array>

#include "client/scene/mood_tracker.hpp"
#include "client/ui/menus/map_picture.hpp"
#include "client/ui/widgets/portrait.hpp"

namespace gridfire {
namespace {

constexpr float ballot_card_height = 96;
constexpr float points_row_height = 24;

void draw_ballot_card(Gui& gui, const HudView& view, Box card, int index, RoomLink& room) {
  Canvas& canvas = gui.canvas;
  const MatchState& state = view.hud_state.match_state;
  const BallotChoice& choice = state.ballot[index];
  if (gui.tile(widget_id("ballot", index), card).activated) room.vote(index);
  if (room.voted() == index) canvas.stroke(card, theme::accent, theme::radius, 2);
  Box box = card.inset(8);
  Box tally = box.cut_bottom(16, 2);
  canvas.text(facts_of(choice.mode).title, box.cut_top(18, 4), theme::small_strong);
  draw_map_picture(canvas, box.cut_left(60, 8), room.preview(choice.map.str()));
  const bool rematch = choice.mode == view.match().mode && choice.map.str() == view.hud_state.map_name;
  canvas.text(Phrase::title(choice.map.str()), box.cut_top(22), theme::note);
  canvas.text(rematch ? "REMATCH" : index == 0 ? "UP NEXT" : "", box, theme::caption.in(palette::gold));
  if (!view.keys.gamepad && !view.keys.touch) {
    const Box key = tally.cut_left(16, 8);
    canvas.fill(key, theme::well, 4);
    canvas.text(Phrase("{}", index + 1), key, theme::caption.centred());
  }
  canvas.text(Phrase("{}", choice.votes), tally.cut_right(28), theme::small_strong.to_right());
  canvas.bar(tally.centred(tally.w, 6), as_float(choice.votes) / as_float(std::max(1, state.people)), theme::accent,
             theme::well);
}

/// Draws what the next match waits for, and the buttons. Returns whether the player asked for the lobby.
bool draw_next_step(Gui& gui, const HudView& view, Box box, RoomLink& room) {
  Canvas& canvas = gui.canvas;
  const MatchState& state = view.hud_state.match_state;
  bool to_lobby = false;
  if (!state.ballot.empty()) {
    const Box row = canvas.narrow() ? box.cut_bottom(44, 4) : box.cut_right(room.runs_room() ? 390 : 260, 12);
    const int count = room.runs_room() ? 3 : 2;
    const Box ready = row.column(count - 1, count, 8);
    if (gui.tile(widget_id("Ready"), ready, room.ready() ? Emphasis::plain : Emphasis::primary).activated)
      room.toggle_ready();
    const std::string key = view.keys.of(Action::ready);
    canvas.text(room.ready()  ? Phrase("Not ready")
                : key.empty() ? Phrase("Ready")
                              : Phrase("Ready ({})", key),
                ready, (room.ready() ? theme::strong : theme::strong.in(palette::ink)).centred());
    if (room.runs_room() && gui.button(row.column(1, count, 8), "Start now")) room.command({"start"});
    to_lobby = gui.button(row.column(0, count, 8), "Lobby");
  }
  const Phrase wait = state.next_match ? Phrase("Next match in {}", Phrase::clock(view.until(*state.next_match)).view())
                                       : describe_wait(state);
  const TextStyle style = theme::small.in(palette::gold);
  if (canvas.narrow()) {
    canvas.text(wait, box, style);
  } else {
    canvas.paragraph(wait, box.centred(box.w, std::min(box.h, canvas.height_of(wait, box.w, style))), style);
  }
  return to_lobby;
}

void draw_awards(Canvas& canvas, Box row, const MatchSummary& summary) {
  constexpr std::array<std::string_view, 6> titles{"MOST KILLS",  "LONGEST STREAK", "MOST CAPTURES",
                                                   "FLAGS SAVED", "FEWEST DEATHS",  "MOST RESCUED"};
  for (std::size_t i = 0; i < summary.awards.size(); ++i) {
    const Award& award = summary.awards[i];
    Box box = row.column(i, summary.awards.size(), 8);
    canvas.fill(box, theme::well, theme::radius);
    box = box.inset(10, 4);
    if (!canvas.narrow()) canvas.icon(sprite_named("ui/trophy"), box.cut_left(28, 8).middle(), 26, palette::gold);
    canvas.text(titles[static_cast<std::size_t>(award.feat)], box.cut_top(18), theme::caption);
    canvas.text(Phrase("{}", award.count), box.cut_right(36), theme::small_strong.in(palette::gold).to_right());
    canvas.text(award.name.str(), box, theme::small_strong);
  }
}

void draw_points(const HudView& view, Box box, const MatchSummary& summary) {
  Canvas& canvas = view.canvas;
  canvas.text(Phrase("{} AFTER {} MATCH{}", summary.ends_playlist ? "FINAL POINTS" : "POINTS", summary.matches,
                     summary.matches == 1 ? "" : "ES"),
              box.cut_top(points_row_height),
              summary.ends_playlist ? theme::caption.in(palette::gold) : theme::caption);
  const auto& rows = summary.points;
  const std::size_t count = std::min(rows.size(), static_cast<std::size_t>((box.h + 0.5F) / points_row_height));
  const PointsRow* own = std::ranges::find(rows, view.frame.own.id, &PointsRow::id);
  for (std::size_t i = 0; i < count; ++i) {
    const PointsRow& row = i + 1 == count && own != rows.end() && own > &rows[i] ? *own : rows[i];
    Box line = box.cut_top(points_row_height);
    canvas.fill(line.inset(0, 1), &row == own ? theme::focus.faded(0.24F) : Tint{palette::white, 0.05F}, 4);
    line = line.inset(6, 0);
    const Box rank = line.cut_left(26, 6);
    if (summary.ends_playlist && row.rank == 1) {
      canvas.icon(sprite_named("ui/crown"), rank.middle(), 20, palette::gold);
    } else {
      canvas.text(Phrase("{}", row.rank), rank, theme::note.to_right());
    }
    draw_portrait(canvas, line.cut_left(20, 6).middle(), 20, row.outfit.colour, row.outfit.hat);
    canvas.text(Phrase("{}", row.points), line.cut_right(32), theme::small_strong.in(palette::gold).to_right());
    canvas.text(Phrase("+{}", row.gained), line.cut_right(32), theme::note.to_right());
    canvas.text(row.name.str(), line, theme::small_strong);
  }
}

void draw_verdict(const HudView& view, Box box) {
  Canvas& canvas = view.canvas;
  const Headline result = result_of(view);
  Box head = box.cut_top(52);
  if (facts_of(view.match().mode).sides == Sides::two_teams) {
    const auto [ours, theirs] = view.team_scores();
    canvas.text(Phrase("{}", ours), head.cut_left(head.w / 5), theme::banner.in(palette::ally).centred());
    canvas.text(Phrase("{}", theirs), head.cut_right(head.w / 4), theme::banner.in(palette::foe).centred());
  }
  canvas.text(result.text, head, theme::banner.in(result.tint).centred());
  canvas.paragraph(describe_result(view.hud_state, view.frame.own.id), box, theme::note.centred());
}

}  // namespace

Headline result_of(const HudView& view) {
  const MatchStatus& match = view.match();
  const OwnState& own = view.frame.own;
  const bool lost = is_defeat(view.hud_state, own);
  const Sound sound = lost ? Sound::defeat : Sound::victory;
  if (match.champion != nobody && match.champion != own.id)
    return {Phrase("{} wins", view.hud_state.name_of(match.champion)), {}, sound};
  if (match.champion == nobody && match.winner == Team::none) return {Phrase("Draw"), {}, sound};
  if (facts_of(match.mode).sides == Sides::squads && match.champion == nobody && (lost || !view.plays())) {
    const auto& rows = view.hud_state.scoreboard.rows;
    const auto first = std::ranges::find(rows, match.winner, &ScoreRow::team);
    if (first != rows.end()) return {Phrase("{}'s squad wins", view.hud_state.name_of(first->id)), {}, sound};
  }
  if (lost) return {Phrase("Defeat"), theme::danger, sound};
  if (view.plays() || facts_of(match.mode).sides == Sides::party) return {Phrase("Victory"), palette::gold, sound};
  return {Phrase("{} wins", view.team_name(match.winner)), view.tint_of(match.winner)};
}

Phrase describe_result(const HudState& hud_state, EntityId own) {
  const MatchStatus& match = hud_state.match_state.match;
  Phrase text("{}", match.objective.str());
  if (const ScoreRow* row = hud_state.row_of(own); row != nullptr && row->placing > 1)
    text.append("  ·  You placed #{}", row->placing);
  if (match.wave > 0 && match.winner == Team::monsters) {
    text.append("  ·  Wave {}", match.wave);
    if (match.waves > 0) text.append(" of {}", match.waves);
  }
  if (const std::optional<MatchSummary>& summary = hud_state.summary) {
    if (summary->maps > 1) text.append("  ·  {} maps", summary->maps);
    text.append("  ·  {}, with {} kill{} in all", Phrase::clock(std::chrono::seconds(summary->seconds)).view(),
                summary->kills, summary->kills == 1 ? "" : "s");
  }
  return text;
}

bool draw_result(Gui& gui, const HudView& view, RoomLink& room) {
  Canvas& canvas = gui.canvas;
  const bool narrow = canvas.narrow();
  const bool low = canvas.bounds().h < 600;
  const std::optional<MatchSummary>& summary = view.hud_state.summary;
  const std::size_t choices = view.hud_state.match_state.ballot.size();
  const std::size_t across = narrow ? 2 : std::max<std::size_t>(choices, 3);

  const float verdict = narrow ? 96 : 74;
  const std::size_t most_rows = low ? 4 : canvas.bounds().h < 720 ? 6 : 8;
  const float table = score_table_height(std::min(view.hud_state.scoreboard.rows.size(), most_rows));
  const bool has_points = summary && !summary->points.empty();
  const float points = narrow && has_points
                           ? points_row_height * as_float(std::min<std::size_t>(summary->points.size(), 5) + 1) + 12
                           : 0;
  const float awards = summary && !summary->awards.empty() ? 60 : 0;
  const float ballot = choices > 1 ? as_float((choices + across - 1) / across) * (ballot_card_height + 8) : 0;
  const float next_step = choices == 0 ? 24.F : narrow ? 76.F : 44.F;

  gui.page("result", 0.55F);
  const float chat = narrow || low ? 0 : view.area().x + chat_width_beside_result + 8;
  Box panel = gui.sheet(std::min(940.F, canvas.bounds().w - chat - 8),
                        60 + verdict + table + points + awards + ballot + next_step);
  panel.x = std::max(panel.x, chat);
  canvas.panel(panel);
  Box box = panel.inset(narrow ? 12 : 24, 16);
  draw_verdict(view, box.cut_top(verdict, 8));

  // A low screen scrolls, so what the player must answer stands first there. The focus starts on Ready.
  Box answers = low ? box.cut_top(ballot + next_step, 8) : box.cut_bottom(ballot + next_step, 8);
  const bool to_lobby = draw_next_step(gui, view, answers.cut_bottom(next_step), room);
  Box line;
  for (std::size_t i = 0; choices > 1 && i < choices; ++i) {
    if (i % across == 0) line = answers.cut_top(ballot_card_height, 8);
    draw_ballot_card(gui, view, line.column(i % across, across, 8), static_cast<int>(i), room);
  }

  Box tables = box.cut_top(table, 12);
  if (has_points)
    draw_points(view, narrow ? box.cut_top(points - 12, 12) : tables.cut_right(std::min(250.F, tables.w / 3), 16),
                *summary);
  draw_score_table(view, tables);
  if (summary) draw_awards(canvas, box.cut_top(48), *summary);
  return to_lobby;
}

}  // namespace gridfire
