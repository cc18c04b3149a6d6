#pragma once

// The rows above a grid: titles, keys and the theme.

#include <string_view>
#include <vector>

#include "server/mapfile/load.hpp"

namespace gridfire {

/// A title or a key has a different word for each code in it. The first row of a grid, typos and all, does not.
bool is_heading(const std::vector<std::string_view>& cells, bool follows_key);

/// Takes the briefing from a heading that begins with "briefing:", and says whether this is one.
bool read_briefing(const std::vector<std::string_view>& cells, LoadedMap& loaded);

/// Takes the theme from a heading such as "theme: crypt", or notes a problem if there is no such theme.
void read_theme(const std::vector<std::string_view>& cells, LoadedMap& loaded);

}  // namespace gridfire
