#pragma once

#include <span>

#include "client/scene/painter.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// Paints what the mode lays on the ground: the flags' bases, and a campaign's exits.
void paint_pads(const Painter& painter, const Frame& frame, const MatchStatus& status, std::span<const Marker> exits);

/// Paints the pickups, and the flags that nobody carries.
void paint_items(const Painter& painter, const Frame& frame);

void paint_bullets(const Painter& painter, const Frame& frame);

}  // namespace gridfire
