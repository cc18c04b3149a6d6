#pragma once

#include <filesystem>
#include <string>

namespace gridfire {

/// Copies a folder that release 0.1.0 wrote, such as "server", over `target`.
inline void copy_released(const std::string& name, const std::filesystem::path& target) {
  using std::filesystem::copy_options;
  copy(std::filesystem::path(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0") / name, target,
       copy_options::recursive | copy_options::overwrite_existing);
}

}  // namespace gridfire
