#pragma once

#include <string_view>

#include "common/store/toml_file.hpp"

namespace gridfire {

/// Fills in from `base` whatever a rules file with `extends = true` leaves out, and takes away the keys `extends`,
/// `only_weapons` and `every_weapon` once it has obeyed them. The file's own keys keep their lines, for errors.
void extend_rules(toml::table& root, std::string_view source, toml::table base);

}  // namespace gridfire
