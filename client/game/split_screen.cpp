#include "client/game/split_screen.hpp"

#include "client/assets/cosmetics.hpp"

namespace gridfire {
namespace {

/// These settings belong to the window, whoever changes them.
void share_window_settings(const Preferences& from, Preferences& to) {
  to.volume = from.volume;
  to.music_volume = from.music_volume;
  to.effects_volume = from.effects_volume;
  to.full_screen = from.full_screen;
}

/// A guest starts with the first player's controls and comforts, and looks like nobody else. Nothing of it is stored.
Preferences guest_preferences(Preferences first, int number) {
  const auto colour = static_cast<std::size_t>(outfit_of(first).colour + number - 1);
  first.colour = player_colours[colour % player_colours.size()].name;
  first.name = fmt::format("{} {}", clean_text(first.name, PlayerName::limit - 2), number);
  first.hat = first.team = "";
  first.network_graph = false;
  return first;
}

}  // namespace

RectI split_area(Vec2i window, std::size_t number, std::size_t players) {
  const Vec2i middle(window.x / 2, players > 2 ? window.y / 2 : window.y);
  const bool right = number % 2 == 1;
  const bool low = number >= 2;
  return {right ? middle.x : 0, low ? middle.y : 0, right ? window.x - middle.x : middle.x,
          low ? window.y - middle.y : middle.y};
}

bool SplitScreen::take(const InputEvent& event, Instant now) {
  if (const auto guest = std::ranges::find(guests_, event.pad, &Guest::pad); event.pad != 0 && guest != guests_.end()) {
    guest->player.take(event, now);
    if (event.kind == InputEvent::Kind::unplugged) {
      guest->pad = 0;
      guest->pad_lost = now;
    }
    return true;
  }

  const bool has_room = players() < most_players || std::ranges::count(guests_, 0, &Guest::pad) > 0;
  const WindowSeats seats{.in_match = first_.match.has_value(), .has_guests = !guests_.empty(), .has_room = has_room};
  const PadRoute route = pads_.route(event, seats);
  if (route == PadRoute::join) join(event, now);
  if (route == PadRoute::no_room) shared_.warn("The screen has room for four players.");
  if (route == PadRoute::hint)
    shared_.warn(fmt::format("Press {} to join in.", Button("Pad Start").label(event.pad_style)));
  return route != PadRoute::first_player;
}

void SplitScreen::join(const InputEvent& start, Instant now) {
  auto guest = std::ranges::find(guests_, 0, &Guest::pad);
  if (guest == guests_.end()) {
    int number = 2;
    for (guest = guests_.begin(); guest != guests_.end() && guest->number == number; ++guest) ++number;
    guest = guests_.emplace(guest, shared_, guest_preferences(preferences_, number), number);
    guest->player.connect(first_.connection->plan_for_guest(guest->preferences.name), now);
  }
  guest->pad = start.pad;
  guest->player.gui.note_device(start);
}

void SplitScreen::arrange() {
  const Vec2i window = shared_.window.size();
  first_.viewport.area = guests_.empty() ? std::nullopt : std::optional(split_area(window, 0, players()));
  std::size_t place = 0;
  for (Guest& guest : guests_) guest.player.viewport.area = split_area(window, ++place, players());
}

bool SplitScreen::step_guest(Guest& guest, Instant now, Duration elapsed) {
  LocalPlayer& player = guest.player;
  share_window_settings(preferences_, guest.preferences);
  if (const std::optional<std::string> failure = player.update(now))
    shared_.warn(fmt::format("{}: {}", guest.preferences.name, *failure));
  player.begin_frame(now);
  const bool leaves = player.frame != nullptr ? player.draw_match(elapsed) != ExitTo::none : player.draw_wait();
  if (guest.pad == 0) {
    const Box box = player.gui.dialog("The gamepad is gone", 480, 140);
    player.canvas.paragraph("Press Start on any gamepad to play on.", box, theme::body);
  }
  player.gui.end();
  share_window_settings(guest.preferences, preferences_);
  return !leaves && !player.failed() && (guest.pad != 0 || now - guest.pad_lost < wait_for_pad);
}

void SplitScreen::draw_dividers() {
  if (!canvas_) canvas_.emplace(shared_.sprites, whole_);
  canvas_->begin();
  const Box all = canvas_->bounds();
  canvas_->fill(all.centred(3, all.h), palette::ink);
  if (players() > 2) canvas_->fill(all.centred(all.w, 3), palette::ink);
  if (players() == 3) {
    const Box vacant{all.w / 2, all.h / 2, all.w / 2, all.h / 2};
    canvas_->fill(vacant, palette::ink);
    canvas_->text("Press Start on another gamepad to join", vacant, theme::body.in(theme::dim).centred());
  }
  canvas_->end_layer();
}

void SplitScreen::step(Instant now, Duration elapsed) {
  if (guests_.empty()) return;
  const std::size_t left = guests_.remove_if([&](Guest& guest) { return !step_guest(guest, now, elapsed); });
  if (left == 0) draw_dividers();
}

Instant SplitScreen::update_between_frames(Instant now) {
  Instant next = Instant::max();
  for (Guest& guest : guests_) next = std::min(next, guest.player.update_between_frames(now));
  return next;
}

void SplitScreen::close() {
  guests_.clear();
  arrange();
}

}  // namespace gridfire
