#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gridfire {

struct CommandResult {
  bool ok = true;
  std::vector<std::string> lines;
};

/// Is called once for each admin command, at once or from a later tick.
using CommandReply = std::function<void(const CommandResult&)>;

}  // namespace gridfire
