#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace gridfire {

/// Named values for a script, in order. `std::monostate` is JSON's null.
using AnswerFields = std::vector<std::pair<std::string, std::variant<std::monostate, bool, std::int64_t, std::string>>>;

struct CommandResult {
  bool ok = true;
  std::vector<std::string> lines;
  AnswerFields fields;
  std::map<std::string, std::vector<AnswerFields>> lists;
};

/// Gives one object: `ok`, then `lines` or `error`, then the fields and the lists.
std::string json_of(const CommandResult& result);

/// The host calls this once for each command, at once or from a later tick.
using CommandReply = std::function<void(const CommandResult&)>;

}  // namespace gridfire
