#pragma once

#include "common/rules/body.hpp"

namespace gridfire {

/// Whether a bullet or a blast that `shooter` fired for `team` can hit the body `id`. The server's hits, the client's
/// tracers and the bots all ask here.
inline bool can_hit(const Rules& rules, EntityId shooter, Team team, EntityId id, BodyState target) {
  if (!target.solid() || id == shooter) return false;
  if (team == Team::monsters) return target.kind == BodyKind::player && !target.is(hopping);
  return opposed(team, target.team) || rules.friendly_fire;
}

}  // namespace gridfire
