#include "client/ui/menus/lobby/lobby_screen.hpp"

#include <algorithm>
#include <array>

#include "common/net/invite.hpp"

namespace gridfire {
namespace {

Phrase subtitle_of(const HudView& view) {
  if (const Phrase wait = describe_wait(view.hud_state.match_state); !wait.view().empty()) return wait;
  const std::optional<LobbySetup>& setup = view.hud_state.setup;
  if (setup && setup->changed && view.match().phase == Phase::playing)
    return Phrase("The changes count from the next match, or a restart.");
  return view.mode_and_map();
}

}  // namespace

LobbyScreen::LobbyScreen(Gui& gui, RoomLink& room, Preferences& preferences, const Progress& progress,
                         const OwnServer* own_server)
    : gui_(gui),
      room_(room),
      preferences_(preferences),
      progress_(progress),
      own_server_(own_server),
      tab_(hosting()          ? Tab::invite
           : room.runs_room() ? Tab::match
                              : Tab::you) {}

bool LobbyScreen::ready_key_pressed() const {
  const bool in_field = std::ranges::any_of(std::array{search_hint, chat_hint, name_hint, token_hint},
                                            [&](auto hint) { return gui_.navigator.focus() == widget_id(hint); });
  return std::ranges::any_of(gui_.navigator.events(), [&](const InputEvent& event) {
    const bool types = event.button.on_gamepad() ? gui_.pad_is_typing() : in_field;
    return !types && event.presses(event.button) && preferences_.bindings.action_of(event.button) == Action::ready;
  });
}

LobbyScreen::Exit LobbyScreen::draw_actions(const HudView& view, Box row) {
  const bool playing = view.match().phase == Phase::playing;
  const bool starts = room_.runs_room() && !playing;
  const bool awaits_word = starts && view.hud_state.match_state.wait.what == Awaited::admin;
  const int count = 2 + (playing ? 0 : 1) + (starts ? 1 : 0);
  int next = count;
  Exit exit = Exit::none;
  const auto cell = [&] { return row.column(--next, count, 8); };
  // A host who goes on means to play what it has chosen. After a match, a choice that is out of sight may be stale.
  const auto send_edits = [&] {
    const bool fresh = view.match().phase == Phase::waiting;
    if (fresh || tab_ == Tab::playlist) send_playlist();
    if (fresh || tab_ == Tab::match) send_match(view);
  };
  if (!playing) {
    const Box box = cell();
    const bool ready = room_.ready();
    const bool urged = !ready && !awaits_word;
    if (gui_.tile(widget_id("Ready"), box, urged ? Emphasis::primary : Emphasis::plain).activated ||
        ready_key_pressed()) {
      send_edits();
      room_.toggle_ready();
      // The lobby pauses a match that is played alone, which could then not go on.
      if (own_server_ != nullptr && own_server_->alone) exit = Exit::play;
    }
    gui_.canvas.text(ready ? "Not ready" : "I am ready", box,
                     (urged ? theme::strong.in(palette::ink) : theme::strong).centred());
  }
  if (starts && gui_.button(cell(), "Start now", awaits_word ? Emphasis::primary : Emphasis::plain)) {
    send_edits();
    room_.command({"start"});
  }
  const std::string_view back = playing ? "Resume" : view.match().phase == Phase::waiting ? "Warm up" : "Results";
  if (gui_.button(cell(), back, playing ? Emphasis::primary : Emphasis::plain) || gui_.cancelled()) exit = Exit::play;
  return gui_.button(cell(), "Menu") ? Exit::menu : exit;
}

void LobbyScreen::draw_tabs(Box row) {
  constexpr std::array<std::string_view, 5> titles{"Players", "Match", "Playlist", "You", "Invite"};
  // A wide screen shows the players beside every tab.
  const std::size_t first = gui_.canvas.narrow() ? 0 : 1;
  const std::size_t end = titles.size() - (hosting() || (own_server_ == nullptr && room_.runs_room()) ? 0 : 1);
  std::size_t chosen = std::clamp(static_cast<std::size_t>(tab_), first, end - 1) - first;
  for (const InputEvent& event : gui_.navigator.events()) {
    if (event.presses("Pad RB") && !gui_.pad_is_typing()) chosen += 1;
    if (event.presses("Pad LB") && !gui_.pad_is_typing()) chosen += end - first - 1;
  }
  tab_ = static_cast<Tab>(first + chosen % (end - first));
  for (std::size_t i = first; i < end; ++i) {
    const Box box = row.column(i - first, end - first, 6);
    if (gui_.tile(widget_id("tab", i), box).activated) tab_ = static_cast<Tab>(i);
    const bool open = tab_ == static_cast<Tab>(i);
    gui_.canvas.text(titles[i], box, (open ? theme::strong : theme::strong.in(theme::dim)).centred());
    if (open) gui_.canvas.fill({box.x + 8, box.bottom() - 3, box.w - 16, 3}, theme::accent);
  }
}

void LobbyScreen::draw_invite(Box box) {
  Canvas& canvas = gui_.canvas;
  const std::string& invite = hosting() ? own_server_->invite : room_.link();
  if (invite.empty()) return;
  const std::string_view reach = "Anyone who can reach this server can join by this link, in a browser or in the game.";
  canvas.paragraph(hosting() ? own_server_->reach : reach, box.cut_top(44, 4), theme::small);
  const Box well = box.cut_top(88, 8);
  canvas.fill(well, theme::well, theme::radius);
  canvas.paragraph(invite, well.inset(12), theme::small.in(theme::focus));

  const Box copy = box.cut_top(44, 12);
  if (gui_.tile(widget_id("Copy"), copy).activated) {
    gui_.clipboard.set(invite);
    copied_ = gui_.now;
  }
  canvas.text(gui_.now - copied_ < 3s ? "Copied. Send it to your friends." : "Copy the link", copy,
              theme::strong.centred());
  if (hosting() && !own_server_->code.empty()) {
    canvas.text(Phrase("Code {}", own_server_->code), box.cut_top(30), theme::large.centred());
    // One who types the code is asked for the password, which only the link carries.
    const std::string password = Invite::parse(invite).password;
    canvas.text(Phrase("At the hub {}{}{}", own_server_->hub, password.empty() ? "" : ", with the password ", password),
                box.cut_top(22, 10), theme::small.centred());
  }
  qr_code_.draw(canvas, box.cut_top(std::min(box.h, 320.F)), invite);
}

void LobbyScreen::draw_talk(const HudView& view, Box box) {
  if (gui_.field(box.cut_bottom(38, 6), chat_, {.placeholder = chat_hint, .most_bytes = ChatText::limit}))
    room_.say(std::exchange(chat_, {}), false);
  draw_chat_log(view, box, true);
}

LobbyScreen::Exit LobbyScreen::draw(const HudView& view) {
  if (chosen_player_) {
    draw_player_dialog(view);
    return Exit::none;
  }
  Canvas& canvas = gui_.canvas;
  const bool narrow = canvas.narrow();
  gui_.page("lobby", 0.6F);
  const Box panel =
      gui_.sheet(1160, std::clamp(canvas.bounds().h - 16, narrow ? 860.F : 624.F, narrow ? 1024.F : 704.F));
  canvas.panel(panel);
  Box box = panel.inset(narrow ? 12 : 24, 16);

  Box head = box.cut_top(narrow ? 108 : 52, 12);
  const Box actions = narrow ? head.cut_bottom(48, 8) : head.cut_right(std::min(head.w / 2, 520.F), 16).inset(0, 4);
  const Exit exit = draw_actions(view, actions);
  canvas.text(view.hud_state.server_name, head.cut_top(30), theme::large);
  canvas.text(subtitle_of(view), head, theme::small.in(palette::gold));

  Box side = narrow ? Box{} : box.cut_left(box.w * 0.44F, 24);
  draw_tabs(box.cut_top(40, 12));
  if (narrow && tab_ == Tab::players) side = box;
  if (side.w > 0) {
    // The chat is in sight without scrolling.
    side.h = std::min(side.h, canvas.bounds().h - 24 - (side.y - panel.y));
    const Box talk = side.cut_bottom(side.h > 580 ? 156 : 120, 8);
    draw_players(view, side);
    draw_talk(view, talk);
  } else {
    room_.watch({.rows = 1});
  }

  const std::optional<LobbySetup>& setup = view.hud_state.setup;
  if (tab_ == Tab::match && setup) draw_match(view, box, *setup);
  if (tab_ == Tab::playlist && setup) draw_playlist(view, box, *setup);
  if (tab_ == Tab::invite) draw_invite(box);
  if (tab_ == Tab::you) draw_profile(view, box);

  if (exit != Exit::none) {
    name_.reset();
    next_match_.reset();
  }
  return exit;
}

}  // namespace gridfire
