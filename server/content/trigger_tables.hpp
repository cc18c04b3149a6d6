#pragma once

#include "server/content/rule_table.hpp"

namespace gridfire {

/// Reads the `on` table of `owner`, which may use only `moments`. `link` names the owner for the search for endless
/// chains, as in "shot shard".
Triggers read_triggers(const RuleTable& owner, const std::string& link, std::initializer_list<When> moments);

}  // namespace gridfire
