#pragma once

#include "server/room/simulate.hpp"

namespace gridfire {

/// Collects a simulation's games and its totals by name, as the matches are played.
class GameLog {
 public:
  explicit GameLog(bool wipe_ends_game) : wipe_ends_game_(wipe_ends_game) {}

  void start_match() { match_over_ = false; }
  /// Call it after each tick.
  void watch(const Match& match);
  /// The games that have ended.
  [[nodiscard]] std::size_t size() const { return totals_.games.size(); }
  /// `world` is that of the present match.
  void write_to(SimulationReport& report, const World& world) const;

 private:
  void time_wave(const World& world);
  void end_match(const Match& match);

  bool wipe_ends_game_;
  SimulationReport totals_;  ///< Of the matches that have ended.
  SimulatedGame game_;
  bool wiped_ = false;
  bool match_over_ = false;

  Tick wave_began_;
  std::int64_t damage_before_wave_ = 0;
  std::optional<Tick> boss_came_;
};

}  // namespace gridfire
