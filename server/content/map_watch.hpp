#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

namespace gridfire {

/// Remembers the files that a map was read from, to notice when one is saved. Every function reads the disk.
class MapWatch {
 public:
  /// Call it before the file is read. A missing file is watched too, until it appears.
  void add(const std::filesystem::path& file) { stamps_[file] = stamp_of(file); }
  /// Forgets the saves so far.
  void catch_up();
  [[nodiscard]] bool changed() const;
  /// Whether the file exists and is watched, under any name.
  [[nodiscard]] bool has(const std::filesystem::path& file) const;

 private:
  /// The time of a file's last write, and its size.
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& file);

  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace gridfire
