#pragma once

#include "client/platform/typeface.hpp"

namespace gridfire {

/// Has the system shape and draw a run of UTF-8, in whichever of its fonts have the characters. The picture has no
/// border. pango_text.cpp or gdi_text.cpp defines this.
TextPicture draw_system_text(std::string_view text, int size, bool bold);

}  // namespace gridfire
