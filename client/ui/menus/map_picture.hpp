#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/phrase.hpp"
#include "common/protocol/lobby_messages.hpp"

namespace gridfire {

/// Fits a map's ground into `box`. Without a preview, the frame stays empty.
void draw_map_picture(Canvas& canvas, Box box, const MapPreview* preview);
/// Gives "Small, 48 × 32", or nothing without a preview.
Phrase map_size_of(const MapPreview* preview);

}  // namespace gridfire
