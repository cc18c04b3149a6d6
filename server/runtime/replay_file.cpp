#include "server/runtime/replay_file.hpp"

#include <fmt/chrono.h>

#include <cstring>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr std::string_view replay_prefix = "gridfire-";
constexpr std::string_view replay_suffix = ".replay";

/// Renaming a replay keeps it from being deleted.
bool is_named_by_time(std::string_view name) {
  if (!name.starts_with(replay_prefix) || !name.ends_with(replay_suffix)) return false;
  return name.find_first_not_of("0123456789-", replay_prefix.size()) == name.size() - replay_suffix.size();
}

}  // namespace

ReplayFile::ReplayFile(const std::filesystem::path& target, std::uintmax_t limit, const ServerLog& log)
    : log_(log), limit_(limit) {
  // Whatever fails here fails again, with its reason, when the file is made.
  std::error_code ignored;
  create_directories(target.parent_path(), ignored);
  if (is_directory(target, ignored)) {
    open_in_folder(target);
  } else if (!create(target)) {
    throw Error("{} exists, and a replay is never written over anything; give --record a new name or a folder",
                target.string());
  }
}

void ReplayFile::open_in_folder(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.is_regular_file() || !is_named_by_time(entry.path().filename().string())) continue;
    older_.push_back({entry.path(), entry.file_size()});
    used_ += older_.back().size;
  }
  std::ranges::sort(older_, {}, &Older::path);

  std::time_t time = std::time(nullptr);
  while (!create(folder / fmt::format("{}{:%Y%m%d-%H%M%S}{}", replay_prefix, fmt::gmtime(time), replay_suffix))) ++time;
}

bool ReplayFile::create(const std::filesystem::path& path) {
  path_ = path;
  file_.reset(std::fopen(path.c_str(), "wbx"));
  if (!file_ && errno != EEXIST) throw Error("Cannot record to {}: {}.", path.string(), std::strerror(errno));
  return file_ != nullptr;
}

void ReplayFile::append(ByteView bytes) {
  if (!file_) return;
  for (used_ += bytes.size(); used_ > limit_ && !older_.empty(); older_.pop_front()) {
    std::error_code ignored;
    if (!remove(older_.front().path, ignored)) continue;
    used_ -= older_.front().size;
    log_.info("record", "Deleted {} to stay within --record-limit", older_.front().path.string());
  }
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() && std::fflush(file_.get()) == 0) return;
  log_.warn("record", "Cannot write {}: {}. The replay ends here, and the game goes on", path_.string(),
            std::strerror(errno));
  file_.reset();
}

void ReplayFile::discard() {
  file_.reset();
  std::error_code ignored;
  remove(path_, ignored);
}

}  // namespace gridfire
