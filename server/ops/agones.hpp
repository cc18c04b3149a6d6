#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "common/core/time.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// Keeps Agones' sidecar informed, over its REST interface on loopback. All the talking is done on a thread of its own,
/// and whatever fails is tried again, so neither a late sidecar nor a slow one holds up a tick.
class Agones {
 public:
  struct Options {
    int sidecar_port = 0;
    int capacity = 0;
    /// Published as the annotation agones.dev/sdk-key, so that whoever allocates this server can make its invite.
    std::string server_key;
    /// How long the server stays when the last player has gone.
    Duration linger{};
  };

  Agones(Options options, const ServerLog& log);

  /// The game loop's sign of life. Health pings stop when it does.
  void beat(int people);
  /// The match is over and the sidecar has been told.
  [[nodiscard]] bool finished() const { return finished_; }

 private:
  class Conversation;

  std::atomic<bool> alive_ = false;
  std::atomic<bool> visited_ = false;
  std::atomic<bool> finished_ = false;
  std::atomic<int> people_ = 0;
  std::jthread thread_;
};

}  // namespace gridfire
