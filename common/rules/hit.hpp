#pragma once

#include "common/rules/body.hpp"

namespace gridfire {

/// Whether a bullet or a blast that `shooter` fired for `team` can hit the body `id`. The server's hits, the client's
/// tracers and the bots all ask here.
inline bool can_hit(const Rules& rules, EntityId shooter, Team team, EntityId id, BodyState target) {
  if (!target.solid() || id == shooter) return false;
  if (target.kind == BodyKind::prop)
    return opposed(team, target.team) && (shooter == nobody || target.owner != shooter);
  if (team == Team::monsters) return target.kind == BodyKind::player && !target.is(hopping);
  return opposed(team, target.team) || rules.friendly_fire;
}

/// Whether what `owner` does for `team` can help the body `id`, which may be the owner's own.
inline bool can_help(EntityId owner, Team team, EntityId id, BodyState target) {
  return target.solid() && target.kind != BodyKind::prop && (id == owner || !opposed(team, target.team));
}

/// Whether a bullet of `weapon` stops at the body, to hurt it or to mend it.
inline bool can_strike(const Rules& rules, const Weapon& weapon, EntityId shooter, Team team, EntityId id,
                       BodyState target) {
  return can_hit(rules, shooter, team, id, target) ||
         (weapon.mends && id != shooter && can_help(shooter, team, id, target));
}

}  // namespace gridfire
