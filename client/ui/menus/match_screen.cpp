#include "client/ui/menus/match_screen.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/hud/touch_overlay.hpp"
#include "client/ui/menus/answer_view.hpp"
#include "client/ui/menus/result_page.hpp"
#include "client/ui/widgets/prompts.hpp"

namespace gridfire {
namespace {

/// Players are still fighting when a match ends. The results take no press until their keys have rested this long.
constexpr Duration results_delay = 1s;
/// Without a pointer, a ping lies this many tiles along the aim.
constexpr int ping_reach = 6;
constexpr int lines_scrolled = 3;

}  // namespace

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

void MatchScreen::take_chat(const InputEvent& event) {
  if (event.presses("Enter")) room_.say(chat_->text(), team_chat_);
  const Button pressed = event.kind == InputEvent::Kind::press ? event.button : Button();
  if (event.presses("Enter") || event.presses("Esc") || event.presses("Pad B")) {
    chat_.reset();
  } else if (event.presses("Tab")) {
    team_chat_ = !team_chat_;
  } else if (pressed == "Wheel up" || pressed == "Page up") {
    if (older_chat_) chat_scroll_ += lines_scrolled;
  } else if (pressed == "Wheel down" || pressed == "Page down") {
    chat_scroll_ = std::max(chat_scroll_ - lines_scrolled, 0);
  } else {
    chat_->take(event, gui_.clipboard);
  }
}

bool MatchScreen::take_command(Button button) {
  const std::optional<Action> action = preferences_.bindings.action_of(button);
  if (button == "Esc" || button == "Pad Start") {
    open(phase_ == Phase::waiting ? Overlay::lobby : Overlay::menu);
  } else if (action == Action::chat || action == Action::team_chat) {
    controls_.go_neutral();
    chat_.emplace(ChatText::limit);
    chat_scroll_ = 0;
    team_chat_ = action == Action::team_chat;
    chat_key_echoes_ = true;
  } else if (action == Action::network_graph) {
    preferences_.network_graph = !preferences_.network_graph;
  } else if (action == Action::ready && phase_ != Phase::playing) {
    room_.toggle_ready();
  } else if (action == Action::ping && phase_ != Phase::finished) {
    pinging_ = true;
  } else if (action == Action::emote && phase_ != Phase::finished) {
    wheel_.open(gui_.now);
  } else {
    return false;
  }
  return true;
}

void MatchScreen::take_on_results(const InputEvent& event, Instant now) {
  if (now - fought_ < results_delay) {
    const bool fights = event.button.on_keyboard() && preferences_.bindings.action_of(event.button);
    if (fights && event.kind == InputEvent::Kind::press) fought_ = now;
    return;
  }
  const std::optional<int> digit = event.presses(event.button) ? event.button.digit() : std::nullopt;
  if (digit && *digit < std::ssize(match_state().ballot)) return room_.vote(*digit);
  gui_.navigator.take(event);
}

void MatchScreen::take(const InputEvent& event, Instant now) {
  const bool lands = event.kind == InputEvent::Kind::touch_down;
  // A phone's keyboard sends keys, which hide the touch controls.
  if (lands) touch_.set_in_use();
  if (lands && chat_) return chat_.reset();
  if (lands && wheel_.take(event, preferences_.bindings, now)) return;
  if (!lands || !wants_pointer()) touch_.take(event, [&](const InputEvent& made) { route(made, now); });
  if (!event.is_touch() || wants_pointer() || event.kind == InputEvent::Kind::touch_up) route(event, now);
}

void MatchScreen::route(const InputEvent& event, Instant now) {
  using enum InputEvent::Kind;
  if (std::exchange(chat_key_echoes_, false) && event.kind == text) return;
  if (event.kind == focus_lost && overlay_ == Overlay::none && own_server_ != nullptr &&
      own_server_->pauses_unfocused) {
    open(Overlay::menu);
  }
  if (!event.is_touch() && wheel_.take(event, preferences_.bindings, now)) return;
  // The controls get every release, and the pointer's place, even while a menu or the chat takes the input.
  const bool for_all =
      event.kind == pointer || event.kind == release || event.kind == focus_lost || event.kind == touch_up;
  if (for_all) controls_.take(event, now);
  if (for_all || overlay_ != Overlay::none) return gui_.navigator.take(event);
  if (chat_) return take_chat(event);
  if (event.presses(event.button) && take_command(event.button)) return;
  const bool for_scores = preferences_.bindings.action_of(event.button) == Action::scores;
  if (cards_.showing() && !for_scores) {
    cards_.take(event, now, gui_, preferences_.bindings);
  } else if (phase_ != Phase::finished || for_scores) {
    controls_.take(event, now);
  } else {
    take_on_results(event, now);
  }
}

Input MatchScreen::input(const Frame& frame, Vec2i window, Instant now) {
  controls_.assists_aim = preferences_.aim_assist;
  const Input input = controls_.input(frame, Camera(window, vec_of(frame.camera)), now);
  aim_ = input.aim;
  return input;
}

void MatchScreen::send_signals(const HudView& view) {
  if (const std::optional<int> emote = wheel_.take_picked()) session_.send(SendEmote{*emote});
  if (!std::exchange(pinging_, false)) return;
  const std::optional<Vec2> pointer = controls_.pointer();
  const Vec2 along_aim = view.camera.centre() + facing_along(aim_) * as_float(ping_reach * view.camera.tile());
  const Spot spot = spot_of(view.camera.to_world(pointer.value_or(along_aim)));
  const Grid& grid = view.frame.map->grid;
  const Spot last = spot_of(centre_of({grid.width() - 1, grid.height() - 1}));
  session_.send(SendPing{{std::clamp(spot.x, 0, last.x), std::clamp(spot.y, 0, last.y)}});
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
  } else if (view.now - began_ < reminder_life && !keys.touch) {
    canvas.opacity = presence(view.now - began_, reminder_life);
    draw_prompts(canvas, place,
                 {{keys.moving(), "Move"},
                  {keys.aiming(), "Aim"},
                  {keys.of(Action::fire), "Fire"},
                  {keys.of(Action::hop), "Hop"},
                  {keys.of(Action::ability), "Ability"},
                  {view.has_one_weapon() ? "" : keys.of(Action::next_weapon), "Weapon"},
                  {keys.menu(), "Menu"}});
    canvas.opacity = 1;
  }
}

void MatchScreen::draw_state(const HudView& view) {
  const Duration silence = session_.report().silence;
  if (silence < 1500ms && (!match_state().paused || paused_by_menu_ || overlay_ != Overlay::none)) return;
  view.canvas.end_layer();
  const Box box = Box::around(view.centre() - Vec2(0, 88), 420, 48);
  view.canvas.panel(box);
  view.canvas.text(silence < 1500ms ? Phrase("Paused") : Phrase("No word from the server for {} s", silence / 1s), box,
                   theme::large.in(palette::gold).centred());
}

void MatchScreen::draw_chat(const HudView& view, Box room) {
  Canvas& canvas = view.canvas;
  Box column = room.cut_left(phase_ == Phase::finished && !chat_ ? chat_width_beside_result : 400);
  column.cut_bottom(chat_ ? 76 : 132);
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
