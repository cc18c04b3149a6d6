#pragma once

#include "common/replay/limits.hpp"
#include "server/room/match_watcher.hpp"

namespace gridfire {

/// Writes all that a host plays, map after map, as one replay.
class Recorder : public MatchWatcher {
 public:
  /// Adds bytes to the end of the file. It is called about once a second, and wherever the file is cut, what came
  /// before plays. It must not throw.
  using Append = std::function<void(ByteView)>;

  /// Stops before the file would pass `max_bytes`, which is at most `max_replay_bytes`.
  Recorder(Append append, std::size_t max_bytes);
  /// Flushes.
  ~Recorder() override;

  /// Appends what is still held back. Call it when the host falls asleep.
  void flush();
  /// Whether it has stopped for lack of room.
  [[nodiscard]] bool full() const;

  void started(const MatchSetup& setup, ByteView bundle) override;
  void ordered(const Order& order) override;
  void stepped(const Match& match, std::span<const Input> inputs) override;
  void stood_still() override { flush(); }
  void told(const ServerMessage& message) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
