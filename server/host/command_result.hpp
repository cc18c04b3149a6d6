#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gridfire {

struct CommandResult {
  bool ok = true;
  std::vector<std::string> lines;
};

/// The host calls this once for each admin command, at once or from a later tick.
using CommandReply = std::function<void(const CommandResult&)>;

}  // namespace gridfire
