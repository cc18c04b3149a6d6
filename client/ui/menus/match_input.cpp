// This file routes a match's input events to the controls, the chat, the emote wheel or a menu.

#include <algorithm>
#include <utility>

#include "client/ui/menus/match_screen.hpp"

namespace gridfire {
namespace {

/// Players are still fighting when a match ends. The results take no press until their keys have rested this long.
constexpr Duration results_delay = 1s;
/// Without a pointer, a ping lies this many tiles along the aim.
constexpr int ping_reach = 6;
constexpr int lines_scrolled = 3;

}  // namespace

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

}  // namespace gridfire
