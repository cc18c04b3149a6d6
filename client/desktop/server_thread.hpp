#pragma once

#include "client/game/game_services.hpp"
#include "common/io/worker.hpp"

namespace gridfire {

/// Runs the game's own servers on a thread that is not the window's, so that neither ever waits for the other. They
/// run in turn: each begins when the one before has finished its files and let go of its port and its save.
class ServerThread {
 public:
  ServerThread() = default;
  ServerThread(const ServerThread&) = delete;
  ServerThread& operator=(const ServerThread&) = delete;
  /// Waits until the last server has finished its files. Destroy every `LocalServer` first.
  ~ServerThread();

  /// The player is linked to it in memory. It opens a socket only if `launch` is hosted.
  [[nodiscard]] std::unique_ptr<LocalServer> start(const Launch& launch, std::string_view player, Warn warn) const;
  /// The answer comes once no server is running.
  [[nodiscard]] Pending<LocalContent> list_content() const;

 private:
  std::shared_ptr<Worker> worker_ = std::make_shared<Worker>();
};

}  // namespace gridfire
