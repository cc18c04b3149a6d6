// This file draws the menu within a match, and the pages that it leads to.

#include "client/ui/menus/dialogs.hpp"
#include "client/ui/menus/match_screen.hpp"

namespace gridfire {

void MatchScreen::request_exit(ExitTo exit_to) {
  exit_to_ = exit_to;
  overlay_ = Overlay::question;
  controls_.go_neutral();
}

void MatchScreen::draw_invite(Box box) {
  Canvas& canvas = gui_.canvas;
  const std::string& invite = own_server_->invite;
  const Box caption = box.cut_top(20, 6);
  canvas.text(own_server_->reach, caption, theme::note);
  if (!own_server_->code.empty()) canvas.text(Phrase("Code {}", own_server_->code), caption, theme::strong.to_right());
  const Box well = box.cut_top(66, 8);
  canvas.fill(well, theme::well, theme::radius);
  canvas.paragraph(invite, well.inset(12), theme::small.in(theme::focus));

  const Box copy = box.cut_top(44);
  if (gui_.tile(widget_id("Copy"), copy, phase_ == Phase::waiting ? Emphasis::primary : Emphasis::plain).activated) {
    gui_.clipboard.set(invite);
    copied_ = gui_.now;
  }
  canvas.text(gui_.now - copied_ < 3s ? "Copied. Friends paste it under Join a game." : "Copy the invite", copy,
              (phase_ == Phase::waiting ? theme::strong.in(palette::ink) : theme::strong).centred());
}

void MatchScreen::draw_menu(const HudView& view) {
  const bool waiting = phase_ == Phase::waiting;
  const float height = 340 + (hosting() ? 164.F : 0) + (waiting || hosting() ? 52.F : 0);
  const std::string_view heading = paused_by_menu_ ? "Paused" : hosting() ? "You are hosting" : "Menu";
  Box box = gui_.dialog(heading, hosting() ? 560 : 400, height);
  box.cut_top(-12);
  gui_.canvas.text(view.mode_and_map(), box.cut_top(24, 20), theme::body.in(theme::dim));
  // The focus starts on the first widget: the invite before the match, and Resume during it.
  const Box invite = hosting() ? box.cut_top(144, 20) : Box{};
  if (hosting() && waiting) draw_invite(invite);

  if (waiting) {
    const Box row = box.cut_top(44, 8);
    if (gui_.tile(widget_id("Ready"), row).activated) {
      toggle_ready();
      if (ready_) open(Overlay::none);
    }
    gui_.canvas.text(Phrase("{}  ({} of {} ready)", ready_ ? "Not ready after all" : "I am ready", match_state().ready,
                            match_state().people),
                     row, theme::strong.centred());
  }
  const Emphasis emphasis = hosting() && waiting ? Emphasis::plain : Emphasis::primary;
  if (gui_.button(box.cut_top(44, 8), waiting ? "Warm up" : "Resume", emphasis) || gui_.cancelled())
    open(Overlay::none);
  if (hosting() && !waiting &&
      gui_.button(box.cut_top(44, 8), match_state().paused ? "Unpause" : "Pause for everyone")) {
    own_server_->set_paused(!match_state().paused);
    open(Overlay::none);
  }
  if (gui_.button(box.cut_top(44, 8), view.plays() ? "Spectate" : "Join in")) {
    session_.send(SetSpectating{view.plays()});
    open(Overlay::none);
  }
  if (gui_.button(box.cut_top(44, 8), "Settings")) open(Overlay::settings);
  const Box last = box.cut_top(44);
  if (gui_.button(last.column(0, 2, 8), "Leave match")) request_exit(ExitTo::menu);
  if (gui_.button(last.column(1, 2, 8), "Quit game")) request_exit(ExitTo::desktop);
  if (hosting() && !waiting) draw_invite(invite);
}

ExitTo MatchScreen::draw_overlay(const HudView& view) {
  if (overlay_ == Overlay::menu) {
    draw_menu(view);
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
