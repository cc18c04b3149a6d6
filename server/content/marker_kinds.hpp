#pragma once

#include "common/rules/rules.hpp"
#include "server/mapfile/load.hpp"

namespace gridfire {

/// Spells the map's enemies and weapons as the rules do, whatever their letter case. A kind that the rules lack is
/// played as any kind, and is added to the problems.
void match_kinds_to_rules(LoadedMap& loaded, const Rules& rules);

}  // namespace gridfire
