#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace gridfire {

/// Finds the files of a Tiled map that was made on another machine, where letter case did not count or the art lay in
/// another folder. It lists each folder once, so it serves one loading of one map.
class MovedFiles {
 public:
  explicit MovedFiles(std::filesystem::path map) : map_(std::move(map)) {}

  /// Works as a `MapFileFinder`. If `written` is missing, it tries that path in any letter case, and then ever shorter
  /// ends of it beside `named_in` and beside the map. It returns `written` if all fail, and throws `Error` if a name
  /// fits two files.
  std::filesystem::path find(const std::filesystem::path& written, const std::filesystem::path& named_in);

 private:
  std::optional<std::filesystem::path> in_any_case(std::filesystem::path folder, const std::filesystem::path& below);

  std::filesystem::path map_;
  /// Each folder's entries, by their folded names.
  std::map<std::filesystem::path, std::multimap<std::string, std::filesystem::path>> listings_;
};

}  // namespace gridfire
