#pragma once

#include "common/replay/limits.hpp"
#include "server/room/match_watcher.hpp"

namespace gridfire {

/// Writes all that a server plays, as one replay or as a series of them.
class Recorder : public MatchWatcher {
 public:
  /// Adds bytes to the end of the file, or begins the next file of a series with them. It is called about once a
  /// second, and wherever the file is cut, what came before plays. It must not throw.
  using Append = std::function<void(ByteView)>;

  /// Each match that is played gets a file, and a long one gets several that each play alone.
  struct Series {
    std::function<void()> end_file;
    /// Says whether something that was appended to this file could not be written.
    std::function<bool()> file_failed;
  };

  /// After a file of a series fails, the next begins with the next match, or after this much play.
  static constexpr Ticks retry_interval = 30s;

  /// A single file ends before it would pass `max_bytes`. A file of a series passes that only to hold one chapter, or
  /// as much play as its map takes.
  Recorder(Append append, std::size_t max_bytes, std::optional<Series> series = std::nullopt);
  /// Finishes.
  ~Recorder() override;

  /// Appends what is still held back. Call it when the server falls asleep.
  void flush();
  /// Flushes, marks the file as whole, and records no more.
  void finish();
  /// Whether a single file has ended for lack of room.
  [[nodiscard]] bool full() const;

  void started(const MatchSetup& setup, ByteView bundle) override;
  void ordered(const Order& order) override;
  void stepped(const Match& match, std::span<const Input> inputs) override;
  void stood_still() override { flush(); }
  void published(const ServerMessage& message) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
