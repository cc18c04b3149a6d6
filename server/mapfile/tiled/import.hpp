#pragma once

#include "server/mapfile/draft.hpp"

namespace gridfire {

/// Reads an orthogonal Tiled map, in XML or JSON, with the tilesets, templates and images that it names.
MapDraft read_tiled(const std::filesystem::path& path, const MapFileReader& read, const MapFileFinder& find);

}  // namespace gridfire
