#pragma once

#include <array>

#include "client/session/frame.hpp"
#include "client/session/link_report.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

struct Share {
  std::int64_t part = 0;
  std::int64_t whole = 0;

  void count(bool yes) {
    part += yes ? 1 : 0;
    ++whole;
  }
  [[nodiscard]] double percent() const {
    return whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  }
};

/// How a game felt, summed over players.
struct Feel {
  /// Snapshots, by how far they moved the predicted place, in 1024ths of a tile, rounded up.
  std::array<std::int64_t, 4097> corrections{};
  /// The most frames from a key to the screen. The frame that reads the key is the first.
  int frames_to_move = 0;
  int frames_to_shot = 0;
  /// Of the hits on a moving body that were drawn, those that the server confirmed for that shot and that body.
  Share enemy_hits;
  Share player_hits;
  /// Of the frames that drew another player on the move, those in which it stood still or went over 1.6 times its
  /// speed.
  Share stutters;

  [[nodiscard]] double correction_p99_tiles() const;
};

/// Measures one player's feel from what its session shows, and nothing else.
class FeelMeter {
 public:
  explicit FeelMeter(Feel& feel) : feel_(feel) {}

  /// Call it after each datagram.
  void heard(const LinkReport& report);
  /// Call it after each frame, which `input` went into.
  void drew(const Frame& frame, const Input& input, Instant now);

 private:
  struct Hit {
    Instant at;
    int shot = 0;
    EntityId victim = nobody;
    BodyKind kind = BodyKind::enemy;
  };

  void time_responses(const Frame& frame, const Input& input);
  void match_hits(const Frame& frame, Instant now);
  void watch_motion(const Frame& frame, Instant now);

  Feel& feel_;
  std::int64_t snapshots_ = 0;

  Instant last_frame_;
  Input last_input_;
  Point last_camera_;
  bool stood_ = false;
  Tick free_at_;
  bool gun_was_ready_ = false;
  std::optional<int> move_wait_;
  std::optional<int> shot_wait_;
  std::vector<Hit> drawn_hits_;
  std::vector<Hit> confirmed_hits_;
  std::vector<SeenBody> last_bodies_;
};

}  // namespace gridfire
