// This file draws the lobby's list of players, and what can be done to one of them.

#include <algorithm>

#include "client/ui/menus/lobby/lobby_screen.hpp"
#include "client/ui/widgets/portrait.hpp"

namespace gridfire {
namespace {

constexpr float player_row_pitch = 42;

std::optional<Tint> ring_of(const HudView& view, const LobbyRow& row) {
  return row.team == Team::none ? std::nullopt : std::optional(view.tint_of(row.team));
}

}  // namespace

void LobbyScreen::draw_player(const HudView& view, Box box, const LobbyRow& row) {
  using enum LobbyRow::State;
  Canvas& canvas = gui_.canvas;
  const bool own = row.number == view.hud_state.lobby.own.number;
  if (gui_.tile(widget_id("player", static_cast<std::size_t>(row.number)), box).activated && row.state != bot) {
    if (own && !room_.runs_room()) {
      tab_ = Tab::you;
    } else {
      chosen_player_ = row;
      // A given name has the player's own after it, which a teacher may want to allow.
      const std::size_t colon = row.name.str().find(": ");
      new_name_ = row.name.str().substr(colon == std::string_view::npos ? 0 : colon + 2);
    }
  }
  box = box.inset(8, 0);
  const Vec2 face = box.cut_left(32, 8).middle();
  if (row.state == held_out) {
    canvas.icon(sprite_named("ui/lock"), face, 22, palette::gold);
    canvas.text("Waits at the door", box.cut_right(130), theme::small.in(palette::gold).to_right());
    canvas.text(row.name.str(), box, theme::small_strong);
    return;
  }
  draw_portrait(canvas, face, 32, row.outfit.colour, row.outfit.hat, ring_of(view, row));
  canvas.text(row.state == bot ? Phrase("Bot") : Phrase("{} ms", row.ping_ms), box.cut_right(52, 6),
              theme::note.to_right());
  const Box mark = box.cut_right(24, 6);
  if (view.match().phase != Phase::playing && row.state != bot) {
    canvas.disc(mark.middle(), 10, row.ready ? Tint{palette::health, 0.25F} : theme::well);
    if (row.ready) canvas.icon(sprite_named("ui/check"), mark.middle(), 18, palette::health);
  }
  if (row.state == watching || row.state == loading) {
    canvas.text(row.state == watching ? "Watching" : "Loading", box.cut_right(66, 6), theme::note.to_right());
  } else if (row.team != Team::none) {
    canvas.text(team_title(row.team), box.cut_right(56, 6), theme::small_strong.in(view.tint_of(row.team)).to_right());
  }
  if (row.points > 0)
    canvas.text(Phrase("{} pts", row.points), box.cut_right(52, 6), theme::small.in(palette::gold).to_right());
  if (row.muted) canvas.icon(sprite_named("ui/muted"), box.cut_right(22, 2).middle(), 18, theme::danger);
  if (row.role != Role::player)
    canvas.icon(sprite_named(row.role == Role::admin ? "ui/crown" : "ui/star"), box.cut_left(18, 6).middle(), 18,
                palette::gold);
  canvas.text(row.name.str(), box, theme::small_strong.in(own ? theme::focus : row.state == bot ? theme::dim : Tint{}));
}

void LobbyScreen::draw_players(const HudView& view, Box box) {
  const LobbyPage& list = view.hud_state.lobby;
  Box top = box.cut_top(40, 12);
  const int rows = std::clamp(static_cast<int>((box.h + 4) / player_row_pitch), 1, max_lobby_rows);
  const int pages = (list.total + rows - 1) / rows;
  if (pages > 1 || !search_.empty()) {
    const Box pager = pages > 1 ? top.cut_right(188, 8) : Box{};
    const std::string before = search_;
    gui_.field(top, search_, {.placeholder = search_hint, .most_bytes = PlayerName::limit});
    if (search_ != before) page_ = 0;
    gui_.pager(pager, page_, pages);
  } else {
    page_ = 0;
    const int people = view.hud_state.match_state.people;
    gui_.canvas.text(Phrase("{} {} HERE", people, people == 1 ? "PERSON" : "PEOPLE"), top, theme::caption);
  }
  room_.watch({page_ * rows, rows, search_});
  if (list.rows.empty() && !search_.empty())
    gui_.canvas.text("Nobody has that name.", box.cut_top(40), theme::note.centred());
  for (int i = 0; i < std::min<int>(rows, static_cast<int>(list.rows.size())); ++i)
    draw_player(view, box.cut_top(player_row_pitch - 4, 4), list.rows[i]);
}

void LobbyScreen::draw_player_dialog(const HudView& view) {
  struct Choice {
    std::string label;
    std::vector<std::string> words;
    Emphasis emphasis = Emphasis::plain;
  };
  const LobbyRow row = *chosen_player_;
  const std::string number = fmt::format("#{}", row.number);
  const bool held = row.state == LobbyRow::State::held_out;
  const bool own = row.number == view.hud_state.lobby.own.number;
  const bool manages = room_.runs_room() && !held;

  std::vector<Choice> choices;
  if (held) choices.push_back({"Admit", {"admit", number}, Emphasis::primary});
  if (!room_.runs_room()) choices.push_back({"Vote to kick", {"votekick", number}, Emphasis::danger});
  if (manages && row.team != Team::none) {
    const Team other = rival_of(row.team);
    choices.push_back({fmt::format("Move to {}", team_title(other)), {"team", number, name_of(other)}});
  }
  if (manages && !own) {
    choices.push_back({row.muted ? "Unmute" : "Mute", {row.muted ? "unmute" : "mute", number}});
    if (view.hud_state.role == Role::admin && row.role != Role::admin) {
      const bool promoted = row.role == Role::moderator;
      choices.push_back({promoted ? "Demote" : "Make a moderator", {promoted ? "demote" : "promote", number}});
    }
    choices.push_back({"Kick for a minute", {"kick", number}, Emphasis::danger});
    choices.push_back({"Ban for a day", {"ban", number, "1d"}, Emphasis::danger});
    choices.push_back({"Ban for good", {"ban", number, "forever"}, Emphasis::danger});
  }

  const std::size_t lines = (choices.size() + 1) / 2 + (manages ? 1 : 0);
  Box box = gui_.dialog(Phrase("{}  {}", row.name.str(), number), 520, 164 + 52 * as_float(lines));
  // Back comes first, so that the focus never starts on something that harms.
  bool done = gui_.button(box.cut_bottom(44, 12).cut_left(140), "Back") || gui_.cancelled();
  if (manages) {
    Box line = box.cut_top(44, 8);
    const Box button = line.cut_right(120, 8);
    const bool entered = gui_.field(line, new_name_, {.placeholder = "New name", .most_bytes = PlayerName::limit});
    if (gui_.button(button, "Rename") || entered) {
      room_.command({"rename", number, new_name_});
      done = true;
    }
  }
  Box line;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i % 2 == 0) line = box.cut_top(44, 8);
    if (!gui_.button(line.column(i % 2, 2, 8), choices[i].label, choices[i].emphasis)) continue;
    room_.command(choices[i].words);
    search_.clear();
    done = true;
  }
  if (done) chosen_player_.reset();
}

}  // namespace gridfire
