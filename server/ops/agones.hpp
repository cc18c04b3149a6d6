#pragma once

#include <string>

#include "common/io/worker.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// Keeps Agones' sidecar informed, over its REST interface on loopback. A worker does the talking,
/// and whatever fails is tried again, so neither a late sidecar nor a slow one holds up a tick.
class Agones {
 public:
  struct Options {
    int sidecar_port = 0;
    int capacity = 0;
    /// Published as the annotation agones.dev/sdk-key, so that whoever allocates this server can make its link.
    std::string server_key;
    /// How long the server stays when the last player has gone.
    Duration linger{};
    /// How long a seat is held for a player who was allocated to it.
    Duration reservation = 2min;
  };

  Agones(Options options, const ServerLog& log);
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;
  /// Tells the sidecar that the server stops, or it would hold the pod up. It waits for two seconds at most.
  ~Agones();

  /// The game loop's sign of life. Health pings stop when it does.
  void beat(int people);
  /// The match is over, and the sidecar knows it.
  [[nodiscard]] bool finished() const;

 private:
  class Conversation;

  std::shared_ptr<Conversation> conversation_;
  bool visited_ = false;
  Instant next_report_;
  Worker worker_;
};

}  // namespace gridfire
