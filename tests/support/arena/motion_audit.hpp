#pragma once

#include "tests/support/arena/arena.hpp"

namespace gridfire {

/// How truly other players were drawn. Both shares are of the frames that drew a running player, and both allow a
/// sixteenth of a tile, which is two pixels at 1280 x 720.
struct MotionErrors {
  /// The player was drawn where it had not been at the time drawn, as when it runs on past a turn or a stop.
  Share overshoots;
  /// The player's step since the last frame was not the step that it really took in that much time.
  Share jolts;
};

/// Compares what guests draw with the server's exact places. Less delay can always be bought by extrapolating or by
/// an uneven clock, and this shows the cost.
class MotionAudit {
 public:
  explicit MotionAudit(Arena& arena) : arena_(arena) {}

  /// Takes over the guest's `on_frame`.
  void watch(Guest& guest);
  /// Runs the arena.
  void run(Duration length);

  [[nodiscard]] const MotionErrors& errors() const { return errors_; }

 private:
  struct Sighting {
    Instant at;
    GameTime time;
    Point place;
  };
  struct Step {
    EntityId player = nobody;
    Sighting from;
    Sighting to;
  };

  void after_tick();
  void judge(const Step& step);
  [[nodiscard]] std::optional<Point> true_place(EntityId player, GameTime time) const;

  Arena& arena_;
  std::map<std::pair<Tick, EntityId>, Point> true_places_;
  std::map<std::pair<const Guest*, EntityId>, Sighting> last_sightings_;
  /// A step waits here until the server has played the time that it shows.
  std::deque<Step> steps_;
  MotionErrors errors_;
};

}  // namespace gridfire
