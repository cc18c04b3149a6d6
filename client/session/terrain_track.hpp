#pragma once

#include <deque>
#include <map>
#include <vector>

#include "client/session/frame.hpp"
#include "common/protocol/edit_run.hpp"

namespace gridfire {

/// A client's terrain, at two times in one grid. Others are drawn in the past, so it rests at the drawn tick, and a
/// crate stays until the bullet that broke it is seen to hit. Prediction needs the newest, and borrows it.
class TerrainTrack {
 public:
  /// While this exists, the grid has every edit that has arrived. It costs one step for each that is not yet shown.
  class Newest {
   public:
    explicit Newest(TerrainTrack& track);
    Newest(const Newest&) = delete;
    Newest& operator=(const Newest&) = delete;
    ~Newest();

   private:
    TerrainTrack& track_;
  };

  TerrainTrack(const Map& map, const Rules& rules) : terrain_(map, rules.things) {}

  /// Takes each edit once and in order, however runs repeat or overtake each other. With `first`, the count starts at
  /// this run. Returns whether any edit was new.
  bool receive(const EditRun& run, bool first = false);
  /// Takes the next edit. One that is off the map or names no thing is left out.
  void add(const Edit& edit);

  /// Lets the edits up to `tick` take effect.
  void show(Tick tick);
  /// Gives the frame the grid, and the edits that were shown since the last frame.
  void fill(Frame& frame);

  /// Its address never changes.
  [[nodiscard]] const Grid& grid() const { return terrain_.grid(); }
  /// The number of the last edit that has been taken.
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// A copy with every edit that has arrived.
  [[nodiscard]] Terrain newest() const;

 private:
  Terrain terrain_;
  std::deque<Edit> unshown_;  ///< While `Newest` exists, each holds what its cell had before.
  std::int64_t count_ = 0;
  std::map<std::int64_t, Edit> early_;  ///< By number: those that wait for an earlier one.

  bool drawn_ = false;  ///< A client that never draws keeps no list for frames.
  bool overflowed_ = false;
  std::vector<SeenEdit> shown_;
};

}  // namespace gridfire
