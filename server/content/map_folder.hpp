#pragma once

// Which files in a folder are maps, and which of them a name means.

#include <filesystem>
#include <string_view>
#include <vector>

namespace gridfire {

/// Whether a file may be read as a map by someone who does not own the server. It must end in .csv or be Tiled's, or
/// be a .txt that holds a grid.
bool is_map_file(const std::filesystem::path& file);

/// The maps in a folder, which need not exist. It leaves out hidden files, editors' lock files, JSON that is no map,
/// and layers that Tiled exported as CSV.
std::vector<std::filesystem::path> maps_in(const std::filesystem::path& folder);

/// The maps in a folder that fit a name, with or without an extension and in any letter case. The best comes first:
/// the exact spelling, then any format before .txt, then the newest.
std::vector<std::filesystem::path> maps_called(std::string_view name, const std::filesystem::path& folder);

}  // namespace gridfire
