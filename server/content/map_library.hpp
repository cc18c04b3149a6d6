#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/map_watch.hpp"
#include "server/mapfile/load.hpp"

namespace gridfire {

/// Where a map comes from.
struct MapSource {
  /// This finds the map again from any working folder. It is an absolute path only for a file outside the library, so
  /// a data folder can be moved.
  std::string name;
  /// The file to read, and the same with links and dots resolved. Both are empty for a shipped or generated map.
  std::filesystem::path file;
  std::filesystem::path real_file;
  /// If the name fitted several files, this says which was taken.
  std::string warning;

  /// All islands count as one map, so that a server keeps one title for them.
  [[nodiscard]] bool is_same_map(const MapSource& other) const;
  /// What players see: the file's name without folders or extension.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool is_generated() const;
};

/// Finds maps by name, and loads them. A name is, in this order: a file; a map in the server's own folder, with or
/// without its extension; a shipped map; `island`; or `generated`, with a colon and a `MapRecipe` if wanted.
class MapLibrary {
 public:
  /// `folder` is the data folder's maps/, which need not exist. `seed` is for a generated map that names none.
  explicit MapLibrary(std::filesystem::path folder = {}, std::uint64_t seed = 0);

  /// Finds what a person typed.
  [[nodiscard]] std::optional<MapSource> find(std::string_view name) const;
  /// Finds a `MapSource::name`, or any other name but a relative path. Maps beside `neighbour` come first.
  [[nodiscard]] std::optional<MapSource> find_stored(std::string_view name, const MapSource& neighbour = {}) const;
  /// As `find`, but throws `Error` with the nearest name if there is no such map.
  [[nodiscard]] MapSource require(std::string_view name) const;
  [[noreturn]] void refuse_unknown(std::string_view name) const;

  /// Throws `Error` if the map is broken. `watch` gets each file that was read or was missing, even then.
  /// An expedition is different in each `round`.
  [[nodiscard]] LoadedMap load(const MapSource& source, MapWatch& watch, int round = 0) const;
  [[nodiscard]] LoadedMap load(std::string_view name) const;

  /// Finds the map that an exit in `from` names. Maps come from strangers, so this throws `Error` for an exit that is a
  /// path, as it does for one that leads nowhere.
  [[nodiscard]] MapSource follow_exit(const MapSource& from, std::string_view exit) const;
  /// Follows a map's first 100 different exits, and returns them by name. Any trouble goes into its problems.
  std::map<std::string, MapSource> follow_exits(const MapSource& from, LoadedMap& loaded) const;

  /// The shipped maps and those in the folder, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  [[nodiscard]] MapSource source_of_file(const std::filesystem::path& file, std::string name_in_folder) const;
  [[nodiscard]] std::optional<MapSource> find_in(const std::filesystem::path& folder, std::string_view name) const;

  std::filesystem::path folder_;
  std::uint64_t seed_;
};

}  // namespace gridfire
