#pragma once

#include "common/replay/records.hpp"

namespace gridfire {

/// Views of the whole world, each as its difference from where the two before it predict every body to be. Like
/// numbers are kept together in columns, which is what lets them compress. One object either writes or reads.
class ViewTrack {
 public:
  /// Makes the next view a keyframe.
  void restart() { known_.clear(); }

  /// Appends one record. `bodies` are in the order of their ids, and empty slots among them are left out.
  void write(std::span<const Body> bodies, Bytes& out);
  /// Gives null if `fields` are not a view. So it does from then on, because each view depends on the last.
  const View* read(ByteView fields, Tick tick, const Rules& rules);

 private:
  /// A body, and how far it moved and turned since the view before.
  struct Tracked {
    Body body;
    Spot moved;
    std::uint8_t turned = 0;

    void advance_to(const Body& next, bool known);
  };

  enum Column : std::uint8_t { gone_ids, changed_ids, x_errors, y_errors, facing_errors, first_state_column };
  static constexpr std::size_t column_count = first_state_column + std::tuple_size_v<StateNumbers>;

  bool read_bodies(std::array<ByteView, column_count> columns, const Rules& rules);

  std::vector<Tracked> known_;
  std::vector<Tracked> next_;
  std::array<Bytes, column_count> columns_;
  View view_;
  bool broken_ = false;
};

}  // namespace gridfire
