#pragma once

#include "common/pilot/perception.hpp"
#include "common/pilot/skill.hpp"

namespace gridfire {

/// Whether `body` has a shield between itself and the pilot.
bool shows_shield(const Perception& seen, const Body& body);

/// Picks the body to shoot at: a foe, or a hurt friend if the weapon in hand mends. It favours `last`.
const Body* pick_target(const Perception& seen, const Skill& skill, EntityId last);

}  // namespace gridfire
