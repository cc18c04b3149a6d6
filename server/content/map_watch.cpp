#include "server/content/map_watch.hpp"

#include <algorithm>

namespace gridfire {

MapWatch::Stamp MapWatch::stamp_of(const std::filesystem::path& file) {
  std::error_code missing;
  return {last_write_time(file, missing), file_size(file, missing)};
}

void MapWatch::catch_up() {
  for (auto& [file, stamp] : stamps_) stamp = stamp_of(file);
}

bool MapWatch::has(const std::filesystem::path& file) const {
  std::error_code missing;
  return std::ranges::any_of(stamps_, [&](const auto& entry) { return equivalent(entry.first, file, missing); });
}

bool MapWatch::changed() const {
  return std::ranges::any_of(stamps_, [](const auto& entry) { return entry.second != stamp_of(entry.first); });
}

}  // namespace gridfire
