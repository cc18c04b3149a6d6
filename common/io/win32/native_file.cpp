#include "common/io/native_file.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cerrno>
#include <climits>
#include <memory>

#include "common/core/error.hpp"
#include "common/io/win32/windows.hpp"

// clang-format off
#include <sddl.h>
// clang-format on

namespace gridfire {
namespace {

int errno_for(DWORD code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
      return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return EEXIST;
    case ERROR_ACCESS_DENIED:
      return EACCES;
    case ERROR_SHARING_VIOLATION:
      return EBUSY;
    case ERROR_LOCK_VIOLATION:
      return EWOULDBLOCK;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_WRITE_PROTECT:
      return EROFS;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
      return EINVAL;
    default:
      return EIO;
  }
}

bool succeeded(BOOL result) {
  if (result == FALSE) errno = errno_for(GetLastError());
  return result != FALSE;
}

HANDLE handle_of(const OpenFile& file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return file.descriptor() < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(file.descriptor()));
}

/// Gives all rights to this user and to the system, takes none from the folder above, and passes them on below. It
/// names the user and not the owner, which is the group of administrators in a process that runs as one.
PSECURITY_DESCRIPTOR owner_only_descriptor() {
  alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
  HANDLE token = nullptr;
  DWORD size = 0;
  char* id = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) != FALSE &&
      GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) != FALSE &&
      ConvertSidToStringSidA(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &id) != FALSE) {
    ConvertStringSecurityDescriptorToSecurityDescriptorA(fmt::format("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)", id).c_str(),
                                                         SDDL_REVISION_1, &descriptor, nullptr);
  }
  LocalFree(id);
  CloseHandle(token);
  if (descriptor == nullptr) throw Error("Windows does not say who the user is, so no private file can be made.");
  return descriptor;
}

SECURITY_ATTRIBUTES owner_only() {
  static const PSECURITY_DESCRIPTOR descriptor = owner_only_descriptor();  // NOLINT(misc-misplaced-const)
  return {sizeof(SECURITY_ATTRIBUTES), descriptor, FALSE};
}

std::filesystem::path folder_in(const char* variable, std::string_view other_cure) {
  const char* value = std::getenv(variable);
  if (value == nullptr || value[0] == '\0')
    throw Error("There is no home folder: set {}, or {}.", variable, other_cure);
  return value;
}

}  // namespace

OpenFile open_native(const std::filesystem::path& path, OpenMode mode) {
  constexpr std::array<DWORD, 5> dispositions{OPEN_EXISTING, CREATE_NEW, CREATE_NEW, OPEN_ALWAYS, OPEN_EXISTING};
  SECURITY_ATTRIBUTES security = owner_only();
  HANDLE handle =
      CreateFileW(path.c_str(), mode == OpenMode::read ? GENERIC_READ : GENERIC_WRITE,
                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  mode == OpenMode::create ? nullptr : &security, dispositions[static_cast<std::size_t>(mode)],
                  mode == OpenMode::lock_existing ? FILE_FLAG_OPEN_REPARSE_POINT : FILE_ATTRIBUTE_NORMAL, nullptr);
  if (succeeded(static_cast<BOOL>(handle != INVALID_HANDLE_VALUE))) {
    return OpenFile(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_NOINHERIT));
  }
  const int code = errno;
  std::error_code unknown;
  errno = code == EACCES && std::filesystem::is_directory(path, unknown) ? EISDIR : code;
  return OpenFile(-1);
}

void close_native(int descriptor) { _close(descriptor); }

std::uint64_t size_of(const OpenFile& file) {
  LARGE_INTEGER size{};
  return GetFileType(handle_of(file)) == FILE_TYPE_DISK && GetFileSizeEx(handle_of(file), &size) != FALSE
             ? size.QuadPart
             : 0;
}

std::int64_t read_some(const OpenFile& file, ByteSpan bytes) {
  return _read(file.descriptor(), bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), INT_MAX)));
}

std::int64_t write_some(const OpenFile& file, ByteView bytes) {
  return _write(file.descriptor(), bytes.data(), static_cast<unsigned>(std::min<std::size_t>(bytes.size(), INT_MAX)));
}

bool sync_native(const OpenFile& file) { return succeeded(FlushFileBuffers(handle_of(file))); }

bool lock_file(const OpenFile& file, bool wait) {
  // A lock also stops reads, so it lies on a byte far beyond the end of any file.
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30;
  return succeeded(
      LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY), 0, 1, 0, &place));
}

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  // A file cannot be replaced while it is open, as it is for a moment when a reader or a virus scanner has it.
  constexpr int tries = 100;
  constexpr DWORD pause_ms = 20;
  for (int tried = 1;
       !succeeded(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)); ++tried) {
    if (tried == tries || (errno != EACCES && errno != EBUSY)) return false;
    Sleep(pause_ms);
  }
  return true;
}

bool make_folder_native(const std::filesystem::path& folder) {
  SECURITY_ATTRIBUTES security = owner_only();
  if (succeeded(CreateDirectoryW(folder.c_str(), &security))) return true;
  // A drive's root refuses to be made.
  if (const int code = errno; file_exists(folder))
    errno = EEXIST;
  else
    errno = code;
  return false;
}

void sync_file(const std::filesystem::path& path) {
  const OpenFile file = open_native(path, OpenMode::lock_existing);
  if (file.descriptor() >= 0 && !sync_native(file)) fail_on_file("write", path);
}

// NTFS journals names, and `replace_file` writes through.
void sync_folder(const std::filesystem::path& /*folder*/) {}

// A new file takes its rights from its folder, whoever makes it.
void copy_owner(const std::filesystem::path& /*model*/, const std::filesystem::path& /*path*/) {}

std::filesystem::path home_folder(std::string_view other_cure) { return folder_in("USERPROFILE", other_cure); }

std::optional<std::filesystem::path> home_of_user(const std::string& /*user*/) { return std::nullopt; }

std::filesystem::path config_folder() { return folder_in("APPDATA", "log on as a user") / "gridfire"; }
std::filesystem::path data_folder() { return folder_in("LOCALAPPDATA", "give --data-dir") / "gridfire"; }
std::filesystem::path cache_folder() { return data_folder() / "cache"; }

std::filesystem::path share_folder() {
  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
  return std::filesystem::path(program).parent_path();
}

}  // namespace gridfire
