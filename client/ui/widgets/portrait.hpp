#pragma once

#include <optional>

#include "client/ui/widgets/canvas.hpp"

namespace gridfire {

/// Draws a player's head and shoulders on a disc that is `size` across. `colour` and `hat` index the lists in
/// cosmetics.hpp, and `ring` is the team's colour.
void draw_portrait(Canvas& canvas, Vec2 middle, float size, std::size_t colour, std::size_t hat,
                   std::optional<Tint> ring = std::nullopt);

}  // namespace gridfire
