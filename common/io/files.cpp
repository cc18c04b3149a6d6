#include "common/io/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "common/core/error.hpp"
#include "common/io/native_file.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

/// The XDG specification has folders that are made on the way be private, so those of a private file are.
void make_folders_for(const fs::path& path, FileAccess access) {
  const fs::path folder = path.parent_path();
  if (folder.empty() || folder == path) return;
  if (access == FileAccess::owner_only) return make_private_folder(folder);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_on_file("make the folder", folder, error.default_error_condition().value());
}

bool is_full(int code) {
#ifdef EDQUOT
  if (code == EDQUOT) return true;
#endif
  return code == ENOSPC;
}

bool remove_file(const fs::path& path) {
  std::error_code ignored;
  return fs::remove(path, ignored);
}

bool write_all(const OpenFile& file, ByteView bytes) {
  while (!bytes.empty()) {
    const std::int64_t written = write_some(file, bytes);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  return true;
}

std::string draft_name() { return fmt::format(".{:016x}.part", random_number()); }

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

void fail_on_file(std::string_view verb, const fs::path& path, int code) {
  const std::string_view cure = is_full(code)    ? " The disk is full: free some space on it."
                                : code == EROFS  ? " Use a folder that is not read-only."
                                : code == EACCES ? " Check its owner and its permissions."
                                                 : "";
  throw Error("Cannot {} {}: {}.{}", verb, path.string(), std::strerror(code), cure);
}

std::pair<fs::path, OpenFile> open_draft(const fs::path& target, FileAccess access) {
  while (true) {
    fs::path path = target.parent_path() / draft_name();
    OpenFile file = open_native(path, access == FileAccess::owner_only ? OpenMode::create_private : OpenMode::create);
    if (file.descriptor() < 0) fail_on_file("write", target);
    lock_file(file, true);
    // Another process may have removed it just before the lock was taken.
    if (std::error_code gone; fs::exists(path, gone)) return {std::move(path), std::move(file)};
  }
}

SizedFile open_to_read(const fs::path& path) {
  OpenFile file = open_native(path, OpenMode::read);
  if (file.descriptor() < 0) fail_on_file("read", path);
  const std::uint64_t size = size_of(file);
  return {std::move(file), size};
}

Bytes read_file(const fs::path& path, std::size_t limit) {
  const auto [file, whole_size] = open_to_read(path);
  const auto refuse_past_limit = [&](std::uintmax_t size) {
    if (size > limit) throw Error("Cannot read {}: it is larger than the limit of {} bytes.", path.string(), limit);
  };
  refuse_past_limit(whole_size);
  Bytes bytes;
  bytes.reserve(static_cast<std::size_t>(whole_size));
  std::array<std::uint8_t, 65536> block;
  while (const auto got = static_cast<std::ptrdiff_t>(read_some(file, block))) {
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_on_file("read", path);
    refuse_past_limit(bytes.size() + got);
    bytes.insert(bytes.end(), block.begin(), block.begin() + got);
  }
  return bytes;
}

void write_file_atomically(const fs::path& path, ByteView bytes, FileAccess access) {
  make_folders_for(path, access);
  std::error_code absent;
  if (fs::is_other(fs::status(path, absent))) throw Error("Cannot write {}: it is not a plain file.", path.string());
  // A link keeps pointing at the file.
  const fs::path target = fs::exists(path, absent) ? fs::canonical(path) : path;

  remove_abandoned_drafts(folder_of(target));
  const auto [draft, file] = open_draft(target, access);
  if (!write_all(file, bytes) || !sync_native(file) || !replace_file(draft, target)) {
    const int code = errno;
    remove_file(draft);
    fail_on_file("write", path, code);
  }
  sync_folder(folder_of(target));
}

void write_new_file(const fs::path& path, ByteView bytes) {
  make_folders_for(path, FileAccess::owner_only);
  const OpenFile file = open_native(path, OpenMode::create_private);
  if (file.descriptor() < 0 || !write_all(file, bytes)) fail_on_file("write", path);
}

void make_private_folder(const fs::path& folder) {
  if (std::error_code absent; fs::is_directory(folder, absent)) return;
  make_folders_for(folder.has_filename() ? folder : folder.parent_path(), FileAccess::owner_only);
  if (!make_folder_native(folder) && errno != EEXIST) fail_on_file("make the folder", folder);
}

void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    constexpr std::size_t digits = 16;
    if (!name.starts_with('.') || name.find_first_not_of("0123456789abcdef", 1) != 1 + digits) continue;
    if (name.substr(1 + digits) != ".part") continue;
    remove_unless_growing(entry.path());
  }
}

bool file_exists(const fs::path& path) {
  std::error_code unknown;
  return fs::symlink_status(path, unknown).type() != fs::file_type::not_found;
}

void move_file(const fs::path& from, const fs::path& to) {
  if (!replace_file(from, to)) fail_on_file("move", from);
}

fs::path unused_name(const fs::path& wanted) {
  fs::path name = wanted;
  std::error_code unknown;
  for (int number = 2; fs::exists(name, unknown); ++number) name = fmt::format("{}-{}", wanted.string(), number);
  return name;
}

void check_writable(const fs::path& folder) {
  fs::path nearest = fs::absolute(folder);
  for (std::error_code why; !fs::exists(nearest, why) && !why && nearest.has_relative_path();)
    nearest = nearest.parent_path();
  // Permissions do not show all that stops root, so a file is made. Its name marks it as a draft.
  const fs::path trial = nearest / draft_name();
  if (open_native(trial, OpenMode::create_private).descriptor() < 0) fail_on_file("write in", nearest);
  remove_file(trial);
}

fs::path expand_home(std::string_view path) {
  const std::string first(path.substr(0, path.find_first_of(std::string{'/', fs::path::preferred_separator})));
  const std::string rest(path.substr(first.size()));
  if (first == "~" || first == "$HOME" || first == "${HOME}") return home_folder("write the path in full") += rest;
  if (rest.empty() || !first.starts_with('~') || file_exists(first)) return path;
  std::optional<fs::path> home = home_of_user(first.substr(1));
  if (!home) throw Error("'{}' is no user's home folder; write the path in full", first);
  return *home += rest;
}

OpenFile::OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFile& OpenFile::operator=(OpenFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) close_native(descriptor_);
}

std::optional<GrowingFile> GrowingFile::create(const fs::path& path) {
  make_folders_for(path, FileAccess::everyone);
  OpenFile file = open_native(path, OpenMode::create);
  if (file.descriptor() < 0 && errno == EEXIST) return std::nullopt;
  if (file.descriptor() < 0) fail_on_file("write", path);
  lock_file(file, true);
  return GrowingFile(path, std::move(file));
}

void GrowingFile::append(ByteView bytes) const {
  if (!write_all(file_, bytes)) fail_on_file("write", path_);
}

bool remove_unless_growing(const fs::path& path) {
  const OpenFile file = open_native(path, OpenMode::lock_existing);
  return lock_file(file, false) && remove_file(path);
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path) {
  make_folders_for(path, FileAccess::owner_only);
  OpenFile file = open_native(path, OpenMode::lock);
  if (file.descriptor() < 0) fail_on_file("open", path);
  if (lock_file(file, false)) return FileLock(std::move(file));
  if (errno != EWOULDBLOCK) fail_on_file("lock", path);
  return std::nullopt;
}

bool FolderLocks::try_claim(std::uint32_t number) const {
  mark(number);
  if (!marked_by_another(number)) return true;
  unmark(number);
  return false;
}

}  // namespace gridfire
