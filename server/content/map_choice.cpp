#include "server/content/map_choice.hpp"

namespace gridfire {

std::vector<std::string> maps_for(ModeKind mode, int players) {
  if (mode == ModeKind::campaign) return {"landing"};
  if (mode == ModeKind::horde) {
    if (players <= 6) return {"holdout", "millpond"};
    if (players <= 32) return {"millpond", "holdout"};
  } else if (mode == ModeKind::ctf) {
    if (players <= 12) return {"crossing", "bastions"};
    if (players <= 48) return {"bastions", "crossing"};
  } else {
    if (players <= 8) return {"courtyard", "cisterns"};
    if (players <= 16) return {"cisterns", "courtyard", "bastions"};
    if (players <= 40) return {"bastions", "cisterns"};
  }
  return {"frontier"};
}

}  // namespace gridfire
