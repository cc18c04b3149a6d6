#pragma once

#include "common/rules/rules.hpp"
#include "server/content/rule_table.hpp"

namespace gridfire {

/// Returns the keys that every gun has, and `more`.
std::vector<std::string> gun_keys(std::vector<std::string> more);
/// Reads those keys. `link` is as for `read_triggers`.
Weapon read_gun(const RuleTable& keys, std::string_view name, std::string_view usual_look, const std::string& link);

/// These add one table to the rules.
void read_weapon(const toml::table& table, RulesFile& file, Rules& rules);
void read_shot(const toml::table& table, RulesFile& file, Rules& rules);

}  // namespace gridfire
