#include "client/ui/input/rumble.hpp"

#include <cmath>

namespace gridfire {
namespace {

/// A blast is felt up to this many times its radius away.
constexpr double blast_felt_radii = 3;

Rumble rumble_of(const Cue& cue, const Frame& frame) {
  const bool own = cue.body == frame.own.id;
  if (cue.kind == CueKind::death && own) return {1, 0.6F, 400ms};
  if (cue.kind == CueKind::hurt) return {std::min(0.35F + static_cast<float>(cue.amount) / 60, 1.F), 0.3F, 160ms};
  if (cue.kind == CueKind::shot && own) return {0, 0.3F, 45ms};
  if (cue.kind != CueKind::blast || cue.radius <= 0) return {};
  const Point away = cue.place - frame.camera;
  const double nearness = 1 - std::hypot(away.x, away.y) / (blast_felt_radii * cue.radius);
  return {static_cast<float>(std::max(nearness, 0.0)) * 0.7F, 0, 220ms};
}

}  // namespace

std::optional<Rumble> rumble_for(const Frame& frame) {
  if (frame.own.id == nobody) return std::nullopt;
  Rumble strongest;
  for (const Cue& cue : frame.cues) {
    const Rumble rumble = rumble_of(cue, frame);
    if (rumble.heavy + rumble.light > strongest.heavy + strongest.light) strongest = rumble;
  }
  return strongest.length > 0ms ? std::optional(strongest) : std::nullopt;
}

}  // namespace gridfire
