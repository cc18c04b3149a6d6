#pragma once

// The maps that have a name and no file: `generated`, `island`, and the expeditions of maps/expeditions.txt.

#include "server/mapfile/load.hpp"

namespace gridfire {

constexpr std::string_view generated_name = "generated";

/// What players see of such a map's name, in any letter case. It is empty for any other name.
std::string generated_title(std::string_view name);
std::vector<std::string> expedition_names();

/// A name that holds no seed takes `seed`. An expedition is also different in each `round`. Throws `Error`.
LoadedMap generate_named(std::string_view name, std::uint64_t seed, int round);

}  // namespace gridfire
