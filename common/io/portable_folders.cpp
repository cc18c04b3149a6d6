// Locks and syncs a folder through the files in it, where the system has no call for that. The locks lie in `.locks`.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/io/native_file.hpp"

namespace gridfire {

void sync_file_system(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    entry.is_directory() ? sync_folder(entry.path()) : sync_file(entry.path());
  }
  sync_folder(folder);
}

/// A mark is an open draft in a folder that is named by its number.
struct FolderLocks::State {
  std::filesystem::path folder;
  std::map<std::uint32_t, std::pair<std::filesystem::path, OpenFile>> marks;

  [[nodiscard]] std::filesystem::path folder_of(std::uint32_t number) const { return folder / std::to_string(number); }
};

FolderLocks::FolderLocks(const std::filesystem::path& folder)
    : state_(std::make_shared<State>(State{folder / ".locks"})) {
  if (!make_folder_native(state_->folder) && errno != EEXIST) fail_on_file("write in", folder);
  copy_owner(folder, state_->folder);
}

void FolderLocks::exclusively(const std::function<void()>& action) const {
  const std::filesystem::path path = state_->folder / "turn";
  const OpenFile turn = open_native(path, OpenMode::lock);
  if (turn.descriptor() < 0 || !lock_file(turn, true)) fail_on_file("lock", path);
  copy_owner(state_->folder, path);
  action();
}

void FolderLocks::mark(std::uint32_t number) const {
  if (state_->marks.contains(number)) return;
  make_private_folder(state_->folder_of(number));
  remove_abandoned_drafts(state_->folder_of(number));
  state_->marks.emplace(number, open_draft(state_->folder_of(number) / "", FileAccess::owner_only));
}

bool FolderLocks::marked_by_another(std::uint32_t number) const {
  remove_abandoned_drafts(state_->folder_of(number));
  std::error_code absent;
  const std::filesystem::directory_iterator marks(state_->folder_of(number), absent);
  return std::distance(begin(marks), end(marks)) > static_cast<std::ptrdiff_t>(state_->marks.count(number));
}

void FolderLocks::unmark(std::uint32_t number) const { state_->marks.erase(number); }

}  // namespace gridfire
