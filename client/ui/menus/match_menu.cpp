// This file draws the menu within a match, and the pages that it leads to.

#include "client/ui/menus/answer_view.hpp"
#include "client/ui/menus/dialogs.hpp"
#include "client/ui/menus/how_to_play.hpp"
#include "client/ui/menus/match_screen.hpp"

namespace gridfire {

void MatchScreen::request_exit(ExitTo exit_to) {
  exit_to_ = exit_to;
  overlay_ = Overlay::question;
  controls_.go_neutral();
}

void MatchScreen::draw_menu(const HudView& view) {
  const bool pauses = room_.runs_room() && !paused_by_menu_ && phase_ == Phase::playing;
  const std::string_view heading = paused_by_menu_ ? "Paused" : hosting() ? "You are hosting" : "Menu";
  Box box = gui_.dialog(heading, 420, 392 + (pauses ? 52.F : 0) + (can_quit ? 32.F : 0));
  box.cut_top(-12);
  gui_.canvas.text(view.mode_and_map(), box.cut_top(24, 20), theme::body.in(theme::dim));
  if (gui_.button(box.cut_top(44, 8), "Resume", Emphasis::primary) || gui_.cancelled()) open(Overlay::none);
  if (gui_.button(box.cut_top(44, 8), hosting() ? "Lobby and invite" : "Lobby")) open(Overlay::lobby);
  if (pauses && gui_.button(box.cut_top(44, 8), match_state().paused ? "Unpause" : "Pause for everyone")) {
    room_.command({match_state().paused ? "resume" : "pause"});
    open(Overlay::none);
  }
  if (gui_.button(box.cut_top(44, 8), view.plays() ? "Spectate" : "Join in")) {
    session_.send(SetSpectating{view.plays()});
    open(Overlay::none);
  }
  const Box pages = box.cut_top(44, 8);
  if (gui_.button(pages.column(0, 2, 8), "Settings")) open(Overlay::settings);
  if (gui_.button(pages.column(1, 2, 8), "How to play")) open(Overlay::help);
  const Box last = box.cut_top(44);
  if (gui_.button(last.column(0, can_quit ? 2 : 1, 8), "Leave match")) request_exit(ExitTo::menu);
  if (can_quit && gui_.button(last.column(1, 2, 8), "Quit game")) request_exit(ExitTo::desktop);
  if (can_quit) gui_.canvas.text("Start on another gamepad adds a player", box.cut_bottom(20), theme::note.centred());
}

ExitTo MatchScreen::draw_overlay(const HudView& view) {
  if (overlay_ == Overlay::menu) {
    draw_menu(view);
  } else if (overlay_ == Overlay::lobby) {
    const LobbyScreen::Exit exit = lobby_.draw(view);
    if (exit != LobbyScreen::Exit::none) open(exit == LobbyScreen::Exit::menu ? Overlay::menu : Overlay::none);
  } else if (overlay_ == Overlay::help) {
    if (!draw_how_to_play(gui_, view.keys)) open(Overlay::menu);
  } else if (overlay_ == Overlay::answer) {
    if (!draw_answer_page(gui_, *view.hud_state.answer, answer_page_)) open(under_answer_);
  } else if (overlay_ == Overlay::settings) {
    if (!settings_.draw(gui_, preferences_)) open(Overlay::menu);
  } else if (overlay_ == Overlay::question) {
    const int others = match_state().people - 1;
    if (own_server_ == nullptr || others < 1) return exit_to_;
    const Phrase text("{} other {} playing on your server. It stops when you go.", others,
                      others == 1 ? "person is" : "people are");
    const Answer answer = draw_question(gui_, "End the game for everyone?", text, "End the game");
    if (answer == Answer::yes) return exit_to_;
    if (answer == Answer::no) open(Overlay::none);
  }
  return ExitTo::none;
}

}  // namespace gridfire
