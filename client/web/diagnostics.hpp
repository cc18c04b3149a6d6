#pragma once

// What the page tells of itself in the browser's console, for a bug report, a test or a benchmark.

#include "client/game/game.hpp"
#include "client/swarm/autoplayer.hpp"
#include "client/web/channel_link.hpp"

namespace gridfire {

/// Describes what the game shows, and the state of its link.
JsValue describe_game(Game& game);

/// Simulates a replay again, as `gridfire-server replay` does. Throws `Error` if it is no replay.
JsValue verify_in_page(const JsValue& replay);

/// Joins a server as the swarm's measuring player does, but from this page and over its data channel.
class FeelProbe {
 public:
  explicit FeelProbe(const std::string& link);

  /// Plays one frame, and draws nothing. Throws `Error` if the server cannot be reached.
  void step();
  /// Returns the milliseconds until it should be called again.
  double step_between_frames();
  /// Gives the figures under the names that the swarm's report has for them.
  [[nodiscard]] JsValue report() const;

 private:
  PageClock clock_;
  Invite invite_;
  ChannelLink link_;
  SharedPaths paths_;
  Feel feel_;
  Autoplayer player_;
  std::optional<Session> session_;
};

/// Gives a wait as a script's timers take it.
inline double milliseconds_between(Instant now, Instant then) {
  return std::chrono::duration<double, std::milli>(then - now).count();
}

}  // namespace gridfire
