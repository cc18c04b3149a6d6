#include "client/ui/menus/match_screen.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/hud/touch_overlay.hpp"
#include "client/ui/menus/answer_view.hpp"
#include "client/ui/menus/result_page.hpp"
#include "client/ui/widgets/prompts.hpp"

namespace gridfire {

MatchScreen::MatchScreen(Gui& gui, Session& session, Preferences& preferences, const Progress& progress,
                         const OwnServer* own_server)
    : gui_(gui),
      session_(session),
      preferences_(preferences),
      own_server_(own_server),
      room_(session, preferences),
      lobby_(gui, room_, preferences, progress, own_server),
      controls_(preferences.bindings),
      touch_(preferences.bindings) {
  if (gui.canvas.touch_screen()) touch_.set_in_use();
  if (hosting() || match_state().match.phase == Phase::waiting) overlay_ = Overlay::lobby;
}

bool MatchScreen::wants_pointer() const {
  return overlay_ != Overlay::none || phase_ == Phase::finished || cards_.showing();
}

bool MatchScreen::confines_pointer(const Frame& frame) const {
  return controls_.pointer() && !wants_pointer() && !chat_ && !match_state().paused &&
         frame.own.presence != Presence::spectating;
}

void MatchScreen::open(Overlay overlay) {
  overlay_ = overlay;
  chat_.reset();
  wheel_.close();
  controls_.go_neutral();
  touch_.let_go();
  if (own_server_ == nullptr || !own_server_->alone) return;
  const bool covered = overlay != Overlay::none;
  if (std::exchange(paused_by_menu_, covered) != covered) own_server_->set_paused(covered);
}

void MatchScreen::follow_phase(const HudView& view) {
  // A new match ends the pause, though the menu that asked for it is still open.
  if (std::exchange(scene_number_, view.frame.scene_number) != view.frame.scene_number && paused_by_menu_)
    own_server_->set_paused(true);
  const std::optional<Phase> before = std::exchange(phase_, view.match().phase);
  if (before == phase_) return;
  if (!before || before == Phase::waiting) began_ = view.now;
  room_.enter_phase(*phase_);
  if (before && phase_ == Phase::playing && overlay_ == Overlay::lobby) open(Overlay::none);
  if (phase_ != Phase::finished) return;
  fought_ = view.now;
  wheel_.close();
  controls_.go_neutral();
  gui_.audio.play(result_of(view).sound);
}

void MatchScreen::draw_prompt_strip(const HudView& view) {
  constexpr Duration reminder_life = 10s;
  Canvas& canvas = view.canvas;
  const Vec2 place{view.centre().x, view.area().bottom() - 104};
  const KeyNames& keys = view.keys;
  if (!view.plays()) {
    // A player who is about to enter a new match has no body either.
    if (const ScoreRow* row = view.own_row(); row == nullptr || !row->spectator) return;
    // A spectator has no weapons, whose room at the bottom edge is free.
    const Vec2 low = place + Vec2(0, view.area().w < 1000 ? 0 : 80);
    canvas.text("Spectating", Box::around(low - Vec2(0, 32), 600, 24), theme::strong.centred().with_outline());
    draw_prompts(canvas, low, {{keys.of(Action::fire), "Next player"}, {keys.menu(), "Menu, to join in"}});
  } else if (phase_ == Phase::waiting) {
    canvas.text(describe_wait(match_state()), Box::around(place - Vec2(0, 40), view.area().w, 28),
                (canvas.narrow() ? theme::strong : theme::large)
                    .in(room_.ready() ? palette::health : palette::white)
                    .centred()
                    .with_outline());
    draw_prompts(
        canvas, place,
        {{keys.of(Action::ready), room_.ready() ? "Not ready after all" : "I am ready"}, {keys.menu(), "Lobby"}});
  } else if (view.now - began_ < reminder_life && !keys.touch && view.frame.own.presence == Presence::alive) {
    canvas.opacity = presence(view.now - began_, reminder_life);
    draw_prompts(canvas, place,
                 {{keys.moving(), "Move"},
                  {keys.aiming(), "Aim"},
                  {keys.of(Action::fire), "Fire"},
                  {keys.of(Action::hop), "Hop"},
                  {view.frame.own.build.ability ? keys.of(Action::ability) : "", "Ability"},
                  {view.has_one_weapon() ? "" : keys.of(Action::next_weapon), "Weapon"},
                  {keys.menu(), "Menu"}});
    canvas.opacity = 1;
  }
}

void MatchScreen::draw_state(const HudView& view) {
  const Duration silence = session_.report().silence;
  if (silence < 1500ms && (!match_state().paused || paused_by_menu_ || overlay_ != Overlay::none)) return;
  view.canvas.end_layer();
  const bool paused = silence < 1500ms;
  Box box = Box::around(view.centre() - Vec2(0, 88), 420, paused ? 72 : 48);
  view.canvas.panel(box);
  view.canvas.text(paused ? Phrase("Paused") : Phrase("No word from the server for {} s", silence / 1s),
                   box.cut_top(48), theme::large.in(palette::gold).centred());
  if (!paused) return;
  // A campaign also pauses itself while nobody plays.
  const std::string_view or_move = view.match().mode == ModeKind::campaign ? "Move to go on, or " : "To go on, ";
  view.canvas.text(Phrase("{}{}", or_move, room_.runs_room() ? "unpause in the menu" : "wait for the host"),
                   box.cut_top(14), theme::note.centred());
}

void MatchScreen::draw_chat(const HudView& view, Box room) {
  Canvas& canvas = view.canvas;
  Box column = room.cut_left(phase_ == Phase::finished && !chat_ ? chat_width_beside_result : 400);
  if (view.keys.touch && !canvas.narrow() && !chat_) {
    // Only the corner below the left stick is free.
    column = column.cut_left(272).cut_bottom(76);
  } else {
    column.cut_bottom(chat_ ? 76.F : phase_ == Phase::waiting ? 164.F : 132.F);
  }
  if (chat_) {
    canvas.end_layer();
    const Box box = column.cut_bottom(40, 16);
    canvas.fill(box, theme::well, theme::radius);
    canvas.stroke(box, team_chat_ ? palette::ally : theme::focus, theme::radius, 2);
    Box line = box.inset(12, 0);
    canvas.text(team_chat_ ? "TEAM" : "ALL", line.cut_left(team_chat_ ? 44 : 32), theme::caption);
    if (chat_->text().empty()) {
      canvas.text("Tab: who hears it  ·  /help", line, theme::note.to_right());
    }
    gui_.show_edit(line, *chat_);
  }
  older_chat_ = draw_chat_log(view, column.cut_bottom(std::min(column.h, chat_ ? 480.F : 224.F)), chat_.has_value(),
                              chat_ ? chat_scroll_ : 0);
}

Box MatchScreen::draw_play(const HudView& view) {
  hud_.draw_marks(view);
  Box room = hud_.draw_panels(view);
  if (preferences_.network_graph && !chat_) graph_.draw(view.canvas, room);
  if (!chat_ && overlay_ != Overlay::lobby && !cards_.showing()) draw_prompt_strip(view);
  wheel_.draw(view, aim_);
  return room;
}

ExitTo MatchScreen::draw(const Frame& frame, Vec2i window) {
  const HudView view{gui_.canvas,
                     frame,
                     session_.hud_state(),
                     Camera(window, vec_of(frame.camera)),
                     gui_.now,
                     KeyNames::at(gui_, preferences_.bindings, touch_.in_use())};

  hud_.observe(view, gui_.audio);
  graph_.sample(session_.report(), view.now);
  follow_phase(view);
  if (cards_.observe(view, gui_.audio)) {
    controls_.go_neutral();
    touch_.let_go();
  }

  send_signals(view);

  Box room = view.area();
  bool to_lobby = false;
  if (phase_ != Phase::finished) {
    room = draw_play(view);
    if (const std::optional<TakeCard> pick = overlay_ == Overlay::none ? cards_.draw(gui_, view) : std::nullopt)
      session_.send(*pick);
  } else if (overlay_ == Overlay::none) {
    to_lobby = draw_result(gui_, view, room_);
    view.canvas.end_layer();
  }
  // The lobby shows the chat itself, and on a phone the results leave no room for it.
  const bool covered = phase_ == Phase::finished && view.canvas.touch_screen() && !chat_;
  if (overlay_ != Overlay::lobby && !covered) draw_chat(view, room);
  draw_state(view);
  touch_.offer_ready(phase_ == Phase::waiting);
  touch_.fit({view.canvas.bounds().w, view.canvas.bounds().h}, view.canvas.scale());
  if (touch_.in_use() && !wants_pointer() && !chat_) draw_touch_controls(view.canvas, touch_);
  if (controls_.holds(Action::scores)) {
    draw_scoreboard(view);
  } else if (!wants_pointer()) {
    const std::optional<Vec2> pointer = controls_.pointer();
    if (pointer || frame.own.presence == Presence::alive) {
      hud_.draw_crosshair(
          view, pointer ? *pointer / view.canvas.scale() : view.centre() + facing_along(aim_) * (3.5F * view.tile()));
    }
  }
  const ExitTo exit_to = draw_overlay(view);
  if (to_lobby) open(Overlay::lobby);
  if (const CommandAnswer* answer = room_.answer()) {
    if (std::exchange(answer_seen_, answer->arrived) != answer->arrived && is_list(*answer)) {
      answer_page_ = 0;
      if (overlay_ != Overlay::answer) under_answer_ = overlay_;
      open(Overlay::answer);
    }
    draw_short_answer(view.canvas, *answer, view.now);
  }
  room_.update(frame, view.now);
  return exit_to;
}

}  // namespace gridfire
