#pragma once

#include <memory>

#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"
#include "common/replay/limits.hpp"

namespace gridfire {

/// Shows a replay, through the same `Frame` and `HudState` as a live `Session`.
class Playback {
 public:
  static constexpr double slowest = 0.125;
  static constexpr double fastest = 16;

  /// Throws `Error` if `file` is no replay, or holds nothing to watch. Of one that is cut or damaged, the rest plays.
  Playback(Bytes file, Instant now);
  Playback(Playback&&) noexcept;
  Playback& operator=(Playback&&) noexcept;
  ~Playback();

  /// Call it once a frame.
  void update(Instant now);
  /// Gives the frame of the last `update`. The viewer is a spectator, and `own.watching` is the player whom the camera
  /// follows.
  const Frame& frame();
  [[nodiscard]] const HudState& hud_state() const;
  /// Tells the viewer what is missing from the file. It is empty if nothing is.
  [[nodiscard]] std::string warning() const;

  /// It covers all of the replay's matches. At the end, the last picture stays.
  [[nodiscard]] Duration length() const;
  [[nodiscard]] Duration position() const;
  /// The position is clamped, as is the speed.
  void seek(Duration position);
  void set_speed(double speed);
  [[nodiscard]] double speed() const;
  void set_paused(bool paused);
  [[nodiscard]] bool paused() const;
  /// Follows the next player (1) or the one before (-1).
  void follow_next(int direction);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
