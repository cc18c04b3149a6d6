#pragma once

#include "common/rules/rules.hpp"
#include "server/content/rule_table.hpp"

namespace gridfire {

/// These add one table to the rules.
void read_enemy(const toml::table& table, RulesFile& file, Rules& rules);
void read_elite(const toml::table& table, RulesFile& file, Rules& rules);
void read_wave(const toml::table& table, RulesFile& file, Rules& rules);

Escalation read_escalation(const toml::table& table, RulesFile& file);

}  // namespace gridfire
