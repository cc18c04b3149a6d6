#pragma once

#include <string>
#include <vector>

#include "common/rules/match_status.hpp"
#include "server/content/map_library.hpp"

namespace gridfire {

/// The shipped maps that suit a mode and a head count, best first. There is at least one.
std::vector<std::string> maps_for(ModeKind mode, int players);

/// Lists the maps to offer for each mode: the shipped ones that suit it, and then all of the library's own.
std::array<std::vector<std::string>, mode_names.size()> maps_by_mode(const MapLibrary& library);

}  // namespace gridfire
