#pragma once

#include "common/core/bounded.hpp"
#include "common/rules/terrain.hpp"

namespace gridfire {

class WireReader;
class WireWriter;

constexpr std::size_t max_edits_in_run = 1000;
/// An edit's tick is sent as its age, and this stands for any that is older.
constexpr Ticks oldest_edit_age{63};

/// Edits in the order in which they were made. A server numbers them, so that a client takes each once and in order.
struct EditRun {
  /// The number of the edit before the first. A newcomer's are numbered backwards from the present, so it can be less
  /// than zero.
  std::int64_t after = 0;
  BoundedVector<Edit, max_edits_in_run> edits;

  [[nodiscard]] std::int64_t last() const { return after + std::ssize(edits); }

  friend bool operator==(const EditRun&, const EditRun&) = default;
};

/// These write and read a run whose edits are no later than `now`. An empty one takes one bit.
void edit_fields(WireWriter& out, EditRun& run, Tick now);
void edit_fields(WireReader& in, EditRun& run, Tick now);

}  // namespace gridfire
