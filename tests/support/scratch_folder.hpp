#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gridfire {

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string path(std::string_view name = "") const { return (root_ / name).make_preferred().string(); }
  /// Makes the folders on the way, and returns the file's path.
  std::string write(std::string_view name, std::string_view text) const;
  /// Empty if there is no such file.
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path root_;
};

/// Says whether other users are kept from the file.
bool is_owner_only(const std::filesystem::path& file);

}  // namespace gridfire
