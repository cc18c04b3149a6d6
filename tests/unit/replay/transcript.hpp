#pragma once

// What a replay or a bundle holds, in words that do not depend on how the game numbers anything.

#include <map>
#include <string>
#include <vector>

#include "common/map/map.hpp"

namespace gridfire {

/// Lines of text, by the kind of value that they give.
using Transcript = std::map<std::string, std::vector<std::string>>;

Transcript transcribe(const Map& map);
/// Gives every record of the whole world, each bullet's whole path, and then every frame that a viewer sees.
Transcript transcribe_replay(const Bytes& file);
/// Gives for each kind the number of lines, a digest of them all, and a few of them.
std::string summarise(const Transcript& transcript);

}  // namespace gridfire
