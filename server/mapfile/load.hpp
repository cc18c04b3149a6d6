#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/rules/thing_kind.hpp"

namespace gridfire {

/// Gives the bytes of a file. Throws `Error`, naming the file, if there is none or it holds more than `limit`. A map
/// reads every file through it, so whoever supplies it learns which files to watch.
using MapFileReader = std::function<Bytes(const std::filesystem::path& path, std::size_t limit)>;

/// Gives the path of a tileset, template or image that the file `named_in` says is at `written`. It may have moved.
using MapFileFinder =
    std::function<std::filesystem::path(const std::filesystem::path& written, const std::filesystem::path& named_in)>;

struct LoadedMap {
  /// It is ready to play: it has spawns, pickups and both flags, and players can reach them all.
  Map map;
  /// How the file was understood, such as the rule that found its walls.
  std::vector<std::string> notes;
  /// Mistakes that do not stop the map from being played, such as a spawn in a sealed room.
  std::vector<std::string> problems;
};

/// Gives the map the theme that its file names, or else notes a problem.
void set_theme(LoadedMap& loaded, std::string_view name);

/// Notes a problem if it is too long, and keeps its beginning.
void set_briefing(LoadedMap& loaded, std::string_view text);

/// Whether the extension is .tmx, .tmj or .json, in any letter case.
bool is_tiled_file(const std::filesystem::path& path);

/// Reads a Tiled map or else a grid of text, and furnishes it. Throws `Error`, with the file and the place in it, if it
/// cannot be played. Without `find`, files are only where the map says. `things` say what is in the way.
LoadedMap load_map(const std::filesystem::path& path, const MapFileReader& read, const MapFileFinder& find = {},
                   std::span<const ThingKind> things = {});

}  // namespace gridfire
