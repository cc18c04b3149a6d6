#pragma once

#include "client/game/game_services.hpp"

namespace gridfire {

/// Watches the match of bots behind the menus, as a spectator. The match runs only as far as it is advanced.
class Backdrop {
 public:
  Backdrop(StartExhibition start_exhibition, Entropy entropy)
      : start_exhibition_(std::move(start_exhibition)), entropy_(std::move(entropy)) {}
  Backdrop(const Backdrop&) = delete;
  Backdrop& operator=(const Backdrop&) = delete;

  /// The first frame is already in the thick of a fight, and so is the one after a match ends.
  const Frame& advance(Duration elapsed);

 private:
  void begin_match();
  const Frame& step(Duration elapsed);

  StartExhibition start_exhibition_;
  Entropy entropy_;
  Instant now_;
  std::unique_ptr<ServerLink> link_;
  std::optional<Session> session_;
  Frame frame_;
};

}  // namespace gridfire
