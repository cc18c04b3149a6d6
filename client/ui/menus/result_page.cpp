#include "client/ui/menus/result_page.hpp"

namespace gridfire {
namespace {

std::optional<int> draw_ballot(Gui& gui, const HudView& view, Box box, std::optional<int> voted) {
  Canvas& canvas = gui.canvas;
  const MatchState& match_state = view.hud_state.match_state;
  const Box head = box.cut_top(20, 8);
  if (!match_state.ballot.empty()) canvas.text("VOTE FOR THE NEXT MATCH", head, theme::caption);
  if (match_state.next_match) {
    canvas.text(Phrase("NEXT MATCH IN {}", Phrase::clock(view.until(*match_state.next_match)).view()), head,
                theme::caption.in(palette::gold).to_right());
  }
  std::optional<int> clicked;
  for (int i = 0; i < std::ssize(match_state.ballot); ++i) {
    const BallotChoice& choice = match_state.ballot[i];
    const Box card = box.column(i, match_state.ballot.size(), 8);
    if (gui.tile(widget_id("ballot", i), card).activated) clicked = i;
    if (voted == i) canvas.stroke(card, theme::accent, theme::radius, 2);
    Box lines = card.inset(12, 10);
    Box first = lines.cut_top(24);
    const Box key = first.cut_left(22, 8).centred(22, 22);
    canvas.fill(key, theme::well, 5);
    canvas.text(Phrase("{}", i + 1), key, theme::caption.centred());
    canvas.text(Phrase::title(choice.map.str()), first, theme::strong);
    canvas.text(facts_of(choice.mode).title, lines.cut_top(24), theme::note);
    canvas.text(Phrase("{}", choice.votes), lines.cut_right(28), theme::small_strong.to_right());
    canvas.bar(lines.centred(lines.w, 6), as_float(choice.votes) / as_float(std::max(1, match_state.people)),
               theme::accent, theme::well);
  }
  return clicked;
}

}  // namespace

MatchResult result_of(const HudView& view) {
  const MatchStatus& match = view.match();
  const OwnState& own = view.frame.own;
  const MatchResult victory{Phrase("Victory"), palette::gold};
  const MatchResult defeat{Phrase("Defeat"), theme::danger, Sound::defeat};
  const Sound not_ours = view.plays() ? Sound::defeat : Sound::victory;
  if (match.champion != nobody) {
    return match.champion == own.id
               ? victory
               : MatchResult{Phrase("{} wins", view.hud_state.name_of(match.champion)), {}, not_ours};
  }
  if (match.winner == Team::none) return {Phrase("Draw"), {}, not_ours};
  // A spectator of a party is on its side.
  if (facts_of(match.mode).sides == Sides::party) return match.winner == Team::monsters ? defeat : victory;
  if (view.plays()) return match.winner == own.team ? victory : defeat;
  return {Phrase("{} wins", view.team_name(match.winner)), view.tint_of(match.winner)};
}

std::optional<int> draw_result(Gui& gui, const HudView& view, std::optional<int> voted) {
  Canvas& canvas = gui.canvas;
  gui.page("result", 0.55F);
  const float table = score_table_height(std::min<std::size_t>(view.hud_state.scoreboard.rows.size(), 8));
  const float ballot = view.hud_state.match_state.ballot.empty() ? 28 : 112;
  Box panel = canvas.bounds().centred(720, table + ballot + 172);
  panel.x = std::max(panel.x, view.area().x + chat_width_beside_result + 8);
  canvas.panel(panel);
  Box box = panel.inset(28, 24);
  const MatchResult result = result_of(view);
  Box head = box.cut_top(60);
  if (const MatchStatus& match = view.match(); facts_of(match.mode).sides == Sides::two_teams) {
    const auto [ours, theirs] = view.team_scores();
    canvas.text(Phrase("{}", ours), head.cut_left(140), theme::banner.in(palette::ally).centred());
    canvas.text(Phrase("{}", theirs), head.cut_right(140), theme::banner.in(palette::foe).centred());
  }
  canvas.text(result.text, head, theme::banner.in(result.tint).centred());
  canvas.text(view.match().objective.str(), box.cut_top(28, 16), theme::body.in(theme::dim).centred());
  draw_score_table(view, box.cut_top(table, 20));
  return draw_ballot(gui, view, box, voted);
}

}  // namespace gridfire
