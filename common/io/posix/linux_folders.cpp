// Linux can lock and sync a whole folder in one call. portable_folders.cpp does both on other systems.

#include <fcntl.h>
#include <unistd.h>

#include "common/io/native_file.hpp"

namespace gridfire {
namespace {

struct flock byte_range(std::uint32_t number, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
}

}  // namespace

void sync_file_system(const std::filesystem::path& folder) {
  if (syncfs(open_native(folder, OpenMode::read).descriptor()) != 0) fail_on_file("write in", folder);
}

struct FolderLocks::State {
  OpenFile folder;
};

FolderLocks::FolderLocks(const std::filesystem::path& folder)
    : state_(std::make_shared<State>(State{OpenFile(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))})) {
  if (state_->folder.descriptor() < 0) fail_on_file("open the folder", folder);
}

void FolderLocks::exclusively(const std::function<void()>& action) const {
  // A descriptor of its own holds the lock, so that an exception releases it too.
  const OpenFile turn(openat(state_->folder.descriptor(), ".", O_RDONLY | O_CLOEXEC));
  lock_file(turn, true);
  action();
}

// A folder cannot be opened for writing, so it takes only shared locks. Asking what would stand in the way of an
// exclusive one finds those of others.
void FolderLocks::mark(std::uint32_t number) const {
  struct flock range = byte_range(number, F_RDLCK);
  fcntl(state_->folder.descriptor(), F_OFD_SETLK, &range);
}

bool FolderLocks::marked_by_another(std::uint32_t number) const {
  struct flock range = byte_range(number, F_WRLCK);
  return fcntl(state_->folder.descriptor(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

void FolderLocks::unmark(std::uint32_t number) const {
  struct flock range = byte_range(number, F_UNLCK);
  fcntl(state_->folder.descriptor(), F_OFD_SETLK, &range);
}

}  // namespace gridfire
