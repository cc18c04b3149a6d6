#pragma once

#include "client/game/server_connection.hpp"
#include "client/game/viewport.hpp"
#include "client/scene/scene.hpp"

namespace gridfire {

/// What all the players at one window use. It must outlive them.
struct SharedParts {
  const GameServices& services;
  const Storage& storage;
  Window& window;
  const SpriteSheet& sprites;
  Mixer& audio;
  const Progress& progress;
  Warn warn;
};

/// One person at the window: a viewport, a connection to a server, and the screens of its match.
class LocalPlayer {
 public:
  /// `preferences` must outlive the player.
  LocalPlayer(const SharedParts& shared, Preferences& preferences);

  void connect(ConnectionPlan plan, Instant now);
  void disconnect();

  void take(const InputEvent& event, Instant now);
  /// Sends the input and sets `frame`. There must be a connection. If that fails in this call, the result says why.
  [[nodiscard]] std::optional<std::string> update(Instant now);
  /// Sends the input if it is due, and returns when that is next.
  Instant update_between_frames(Instant now);

  /// Call `gui.end` after the drawing.
  void begin_frame(Instant now);
  void draw_world(const Frame& seen, const HudState& hud_state, Duration elapsed);
  /// Returns how much of `elapsed` passed in the match, which is none while it is paused. There must be a `frame`.
  [[nodiscard]] Duration time_played(Duration elapsed);
  /// There must be a `frame`.
  ExitTo draw_match(Duration elapsed);
  /// Shows what the connection waits for. Returns whether the player gave up.
  bool draw_wait();
  /// The next world is drawn from nothing.
  void forget_scene() { scene_.reset(); }

  [[nodiscard]] bool failed() { return connection && connection->error(); }

  Viewport viewport;
  Canvas canvas;
  Gui gui;
  std::optional<ServerConnection> connection;
  std::optional<MatchScreen> match;
  /// This is the session's latest frame, while it plays.
  const Frame* frame = nullptr;
  Instant view_changed;  ///< The connection began, last showed its match, or ended at this time.
  bool can_quit = false;

 private:
  const SharedParts& shared_;
  Preferences& preferences_;
  /// The scene is made anew for each source of frames, as their scene numbers are unrelated.
  std::optional<Scene> scene_;
};

}  // namespace gridfire
