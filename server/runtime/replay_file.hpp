#pragma once

#include <cstdio>
#include <deque>
#include <filesystem>
#include <memory>

#include "common/core/bytes.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// The file that --record streams to. It is always a new one.
class ReplayFile {
 public:
  /// `target` is a file that does not exist yet, or a folder. In a folder the file is named after the time, and the
  /// oldest of those so named are deleted to keep them all within `limit` bytes. Throws `Error`.
  ReplayFile(const std::filesystem::path& target, std::uintmax_t limit, const ServerLog& log);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Hands the bytes to the system, so that they outlast a crash. After a failure it says so and takes no more.
  void append(ByteView bytes);
  /// Deletes the file, for a server that could not start after all.
  void discard();

 private:
  struct Older {
    std::filesystem::path path;
    std::uintmax_t size;
  };

  void open_in_folder(const std::filesystem::path& folder);
  bool create(const std::filesystem::path& path);

  const ServerLog& log_;
  std::uintmax_t limit_;
  std::uintmax_t used_ = 0;
  std::deque<Older> older_;
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace gridfire
