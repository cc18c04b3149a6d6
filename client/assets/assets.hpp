#pragma once

#include <string_view>

#include "common/core/bytes.hpp"

namespace gridfire {

/// Gives a file that the program carries within it: "atlas.png", "icon.png", a theme's tiles such as "crypt.png",
/// a score such as "menu.score", "Inter-Medium.otf", "Inter-Bold.otf", or "inter-licence.txt", which must be shown with
/// the typeface.
ByteView asset_file(std::string_view name);

}  // namespace gridfire
