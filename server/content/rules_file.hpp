#pragma once

#include <filesystem>
#include <string_view>

#include "common/rules/match_status.hpp"
#include "common/rules/rules.hpp"

namespace gridfire {

/// Throws `Error`, naming `source`, the line and the key.
Rules parse_rules(std::string_view toml, std::string_view source);
Rules read_rules_file(const std::filesystem::path& path);

/// The rules that are built into the server, and their text, for a host to start from.
const Rules& default_rules();
std::string_view default_rules_text();
/// The rules of a shipped mutator, which are read on first use.
const Rules& mutator_rules(Mutator mutator);

}  // namespace gridfire
