#pragma once

#include "common/rules/rules.hpp"
#include "server/content/rule_table.hpp"

namespace gridfire {

void read_thing(const toml::table& table, RulesFile& file, Rules& rules);

}  // namespace gridfire
