#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/map_watch.hpp"
#include "server/mapfile/load.hpp"

namespace gridfire {

/// Finds maps by what a host calls them. A name is, in this order: a file; a map in the host's own folder, with or
/// without its extension; a shipped map; or `generated`, `generated:WxH` or `generated:WxH:SEED`.
class MapLibrary {
 public:
  /// `folder` is the data folder's maps/, which need not exist. `seed` is for a generated map that names none.
  explicit MapLibrary(std::filesystem::path folder = {}, std::uint64_t seed = 0);

  /// Throws `Error` if the map is broken, or if there is none, with the nearest name.
  [[nodiscard]] LoadedMap load(std::string_view name) const;
  /// The same, and `watch` gets each file that was read or was missed. After a broken save it throws, and the watch
  /// has changed again only with the next save.
  [[nodiscard]] LoadedMap load(std::string_view name, MapWatch& watch) const;

  /// The name to `load` for an exit in the map `from`: a file beside it if there is one, or else `exit` as a name in
  /// the library. Maps come from strangers, so this throws `Error` for an exit that is a path or that leads nowhere.
  [[nodiscard]] std::string follow_exit(std::string_view from, std::string_view exit) const;

  /// Shipped maps and those in the folder, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  /// Empty if `name` is no file.
  [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;
  [[noreturn]] void refuse_unknown(std::string_view name) const;

  std::filesystem::path folder_;
  std::uint64_t seed_;
};

/// Whether it ends in .csv or is Tiled's.
bool is_map_file(const std::filesystem::path& file);

/// What players are told that the map is called: `name` without its folders and extension.
std::string map_title(std::string_view name);

}  // namespace gridfire
