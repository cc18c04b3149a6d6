#pragma once

#include "common/rules/rules.hpp"
#include "server/content/rule_table.hpp"

namespace gridfire {

/// Adds one `[[enemy]]` table to the rules.
void read_enemy(const toml::table& table, RulesFile& file, Rules& rules);

}  // namespace gridfire
