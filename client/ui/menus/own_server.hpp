#pragma once

#include <functional>
#include <string>

namespace gridfire {

/// Describes a server that the game started itself.
struct OwnServer {
  bool alone = true;  ///< Nobody else can join, so the menu pauses it.
  bool pauses_unfocused = true;
  std::string invite;  ///< This is the one that reaches farthest at present.
  std::string reach;   ///< This is a sentence on who can join.
  /// These two are set while a hub has the server registered.
  std::string code;
  std::string hub;
  std::function<void(bool paused)> set_paused;
};

}  // namespace gridfire
