#pragma once

#include <string>
#include <vector>

#include "common/rules/match_status.hpp"

namespace gridfire {

/// The shipped maps that suit a mode and a head count, best first. There is at least one.
std::vector<std::string> maps_for(ModeKind mode, int players);

}  // namespace gridfire
