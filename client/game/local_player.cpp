#include "client/game/local_player.hpp"

#include "client/ui/input/rumble.hpp"

namespace gridfire {

LocalPlayer::LocalPlayer(const SharedParts& shared, Preferences& preferences)
    : viewport(shared.window),
      canvas(shared.sprites, viewport),
      gui(canvas, shared.audio, system_clipboard()),
      shared_(shared),
      preferences_(preferences) {}

void LocalPlayer::connect(ConnectionPlan plan, Instant now) {
  disconnect();
  connection.emplace(std::move(plan), shared_.services, shared_.storage, shared_.warn);
  view_changed = now;
}

void LocalPlayer::disconnect() {
  match.reset();
  frame = nullptr;
  scene_.reset();
  connection.reset();
}

void LocalPlayer::take(const InputEvent& event, Instant now) {
  gui.note_device(event);
  if (match && (frame != nullptr || event.kind != InputEvent::Kind::press)) return match->take(event, now);
  gui.navigator.take(event);
}

std::optional<std::string> LocalPlayer::update(Instant now) {
  if (failed()) return std::nullopt;
  const Frame none;
  connection->update(match ? match->input(frame != nullptr ? *frame : none, viewport.size(), now) : Input{}, now);
  Session* session = connection->session();
  frame = !failed() && session != nullptr && session->stage() == Stage::playing ? &session->frame() : nullptr;
  if (frame != nullptr && frame->map == nullptr) frame = nullptr;
  if (!failed()) return std::nullopt;
  view_changed = now;
  return fmt::format("{}. {}", connection->error()->heading, connection->error()->text);
}

Instant LocalPlayer::update_between_frames(Instant now) {
  if (frame == nullptr || !match) return Instant::max();
  connection->update_between_frames(match->input(*frame, viewport.size(), now), now);
  return connection->session()->next_input_at();
}

void LocalPlayer::begin_frame(Instant now) {
  canvas.set_zoom(match && match->shows_hud_alone() ? as_float(preferences_.hud_size) / 100 : 1);
  shared_.audio.play_for(this, now);
  gui.begin(now);
}

void LocalPlayer::draw_world(const Frame& seen, const HudState& hud_state, Duration elapsed) {
  if (!scene_) scene_.emplace(shared_.sprites, shared_.audio);
  scene_->set_shake(preferences_.shake);
  scene_->set_flashes(!preferences_.fewer_flashes);
  scene_->draw(viewport, seen, hud_state, elapsed);
}

Duration LocalPlayer::time_played(Duration elapsed) {
  return connection->session()->hud_state().match_state.paused ? Duration{} : elapsed;
}

ExitTo LocalPlayer::draw_match(Duration elapsed) {
  Session& session = *connection->session();
  if (!match) {
    match.emplace(gui, session, preferences_, shared_.progress, connection->own_server());
    match->can_quit = can_quit;
  }
  view_changed = gui.now;
  draw_world(*frame, session.hud_state(), time_played(elapsed));
  if (const std::optional<Rumble> rumble = rumble_for(*frame); rumble && preferences_.rumble && gui.pad_in_hand)
    shared_.window.rumble(*gui.pad_in_hand, *rumble);
  return match->draw(*frame, viewport.size());
}

bool LocalPlayer::draw_wait() {
  // A short wait shows as a cut to black, and not as a dialog that flashes by.
  viewport.clear(from_rgb(palette::ink));
  return gui.now - view_changed > 300ms && draw_waiting(gui, connection->waiting());
}

}  // namespace gridfire
