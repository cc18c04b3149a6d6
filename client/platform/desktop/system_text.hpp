#pragma once

// pango_text.cpp or gdi_text.cpp defines these.

#include "client/platform/typeface.hpp"

namespace gridfire {

/// Has the system shape and draw a run of UTF-8, in whichever of its fonts have the characters. The picture has no
/// border.
TextPicture draw_system_text(std::string_view text, int size, bool bold);
/// Gives the `advance` of that picture, without drawing it.
float measure_system_text(std::string_view text, int size, bool bold);

}  // namespace gridfire
