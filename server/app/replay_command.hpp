#pragma once

#include <functional>

#include "common/core/error.hpp"
#include "server/ops/report.hpp"

namespace gridfire {

/// Nothing is wrong with the replay, but this program cannot verify it.
class UnverifiableReplay : public Error {
 public:
  using Error::Error;
  static constexpr int exit_code = 3;
};

/// Carries out `replay FILE`. It prints a report of any replay, and then throws `Error` unless that was verified.
void check_replay(const std::string& path, const std::function<void(const JsonFields&)>& print);

}  // namespace gridfire
