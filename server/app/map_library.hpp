#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "server/mapfile/load.hpp"

namespace gridfire {

/// Finds maps by what a host calls them. A name is, in this order: a file; a map in the host's own folder, with or
/// without its extension; a shipped map; or `generated`, `generated:WxH` or `generated:WxH:SEED`.
class MapLibrary {
 public:
  /// `folder` is the data folder's maps/, which need not exist. `seed` is for a generated map that names none.
  explicit MapLibrary(std::filesystem::path folder = {}, std::uint64_t seed = 0);

  /// Throws `Error` if the map is broken, or if there is none, with the nearest name.
  [[nodiscard]] LoadedMap load(std::string_view name);

  /// The name to `load` for an exit in the map `from`: a file beside it if there is one, or else `exit` as a name in
  /// the library. Maps come from strangers, so this throws `Error` for an exit that is a path or that leads nowhere.
  [[nodiscard]] std::string follow_exit(std::string_view from, std::string_view exit) const;

  /// Shipped maps and those in the folder, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Whether a file that the last `load` read, or failed to read, has been saved since. To reload on saving, call
  /// `load` again when this is true; a broken save throws once, and the next save makes it true again.
  [[nodiscard]] bool changed() const;

 private:
  struct FileStamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    explicit FileStamp(std::filesystem::path file);
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
  };

  /// Empty if `name` is no file.
  [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;
  [[noreturn]] void refuse_unknown(std::string_view name) const;

  std::filesystem::path folder_;
  std::uint64_t seed_;
  std::vector<FileStamp> stamps_;
};

/// What players are told that the map is called: `name` without its folders and extension.
std::string map_title(std::string_view name);

}  // namespace gridfire
