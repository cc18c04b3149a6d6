#pragma once

#include "client/ui/menus/menus.hpp"
#include "server/content/map_library.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

/// Loads the first few of `maps`, for the pictures in the menus. One that does not load gets an empty picture.
std::map<std::string, MapPreview> previews_of(const MapLibrary& library, const MapsByMode& maps);

}  // namespace gridfire
