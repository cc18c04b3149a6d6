#include "server/runtime/replay_folder.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>

namespace gridfire {
namespace {

/// Other servers may be writing here too, so one looks again after it has written this fraction of the limit.
constexpr int looks_in_a_limit = 64;

bool is_named_by_time(std::string_view name) {
  constexpr std::string_view pattern = "gridfire-########-######.replay";
  return std::ranges::equal(name, pattern, [](char letter, char wanted) {
    return wanted == '#' ? letter >= '0' && letter <= '9' : letter == wanted;
  });
}

}  // namespace

ReplayFolder::ReplayFolder(std::filesystem::path path, std::uintmax_t limit, ServerLog log)
    : path_(std::move(path)), limit_(limit), log_(std::move(log)) {}

GrowingFile ReplayFolder::create() {
  // Names keep the order of the files, even where several begin within a second.
  for (last_name_ = std::max(last_name_ + 1, std::time(nullptr));; ++last_name_) {
    auto file = GrowingFile::create(path_ / fmt::format("gridfire-{:%Y%m%d-%H%M%S}.replay", fmt::gmtime(last_name_)));
    if (file) return std::move(*file);
  }
}

void ReplayFolder::make_room(std::uintmax_t bytes) {
  if (bytes < allowance_) {
    allowance_ -= bytes;
  } else {
    prune(bytes);
  }
}

void ReplayFolder::prune(std::uintmax_t bytes) {
  std::map<std::filesystem::path, std::uintmax_t> sizes;
  std::uintmax_t used = bytes;
  std::error_code unreadable;
  for (std::filesystem::directory_iterator entry(path_, unreadable), end; entry != end; entry.increment(unreadable)) {
    if (!is_named_by_time(entry->path().filename().string())) continue;
    std::error_code not_a_file;
    const std::uintmax_t size = entry->file_size(not_a_file);
    // An empty file may be one that its server has made and not locked yet.
    if (!not_a_file && size > 0) used += sizes[entry->path()] = size;
  }
  for (const auto& [path, size] : sizes) {
    if (used <= limit_) break;
    if (remove_unless_growing(path)) log_.info("record", "Deleted {} to stay within --record-limit", path.string());
    if (!file_exists(path)) used -= size;
  }
  allowance_ = std::min(limit_ - std::min(used, limit_), limit_ / looks_in_a_limit);
}

}  // namespace gridfire
