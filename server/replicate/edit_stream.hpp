#pragma once

#include <deque>
#include <vector>

#include "common/protocol/messages.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// The latest edits of a match, numbered from one.
class EditLog {
 public:
  /// A client that falls further behind than this cannot catch up.
  static constexpr std::size_t capacity = 1 << 16;

  /// Call it once after every tick of the match.
  void observe(const World& world);

  [[nodiscard]] std::int64_t latest() const { return latest_; }
  [[nodiscard]] bool holds_all_after(std::int64_t number) const { return latest_ - number <= std::ssize(edits_); }
  /// Gives up to `most` of the edits after `number`.
  [[nodiscard]] EditRun after(std::int64_t number, std::size_t most) const;

 private:
  std::deque<Edit> edits_;
  std::int64_t latest_ = 0;
};

/// Brings one client's terrain up to date. Every snapshot repeats the few edits that are not yet acknowledged, so a
/// loss delays them by no more than it does the bodies. A newcomer's backlog, and any larger burst, take the reliable
/// channel, and then count as delivered.
class EditStream {
 public:
  static constexpr std::int64_t most_in_snapshot = 24;

  /// Returns the next message that should go reliably, if there is one. With `flush`, it leaves nothing to snapshots.
  std::optional<TerrainEdits> next_message(const EditLog& log, const World& world, bool flush);
  /// Whether the client has missed edits that the log no longer holds.
  [[nodiscard]] bool is_lost(const EditLog& log) const { return begun_ && !log.holds_all_after(delivered_); }

  /// Returns what the next snapshot should carry.
  [[nodiscard]] EditRun due(const EditLog& log) const;
  void sent(const EditRun& run, std::int64_t packet);
  void settled(std::int64_t packet, bool arrived);

 private:
  struct InPacket {
    std::int64_t packet = 0;
    std::int64_t last = 0;
  };

  bool begun_ = false;
  /// The cells that differed from the map when the client came, and how many of them have been sent.
  std::vector<std::pair<Cell, ThingId>> backlog_;
  std::size_t backlog_sent_ = 0;
  std::int64_t delivered_ = 0;  ///< With the backlog, the client has or will get the edits up to this one.
  std::vector<InPacket> in_flight_;
};

}  // namespace gridfire
