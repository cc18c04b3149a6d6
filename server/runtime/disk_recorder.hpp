#pragma once

#include <filesystem>

#include "common/io/worker.hpp"
#include "server/ops/log.hpp"
#include "server/recording/recorder.hpp"

namespace gridfire {

/// Throws `Error` unless --record could write to `target`. It leaves nothing behind.
void check_record_target(const std::filesystem::path& target);

/// Records to the file or the folder that --record names. Only making and destroying it wait for the disk.
class DiskRecorder {
 public:
  /// The most that waits for a slow disk, which is room for the largest map and minutes of the largest match.
  static constexpr std::size_t max_backlog = std::size_t{64} << 20;

  /// `target` is a file that does not exist yet, or a folder. `limit` is for that file, or for all of the folder's
  /// replays. Throws `Error`.
  DiskRecorder(const std::filesystem::path& target, std::uintmax_t limit, const ServerLog& log,
               std::size_t backlog_limit = max_backlog);
  /// Finishes the file, and gives the disk a few seconds to take it. Without a `start`, it leaves no file.
  ~DiskRecorder();

  /// Call this once the server is sure to run. Until then, no old replay is deleted.
  void start();
  [[nodiscard]] Recorder& recorder() { return recorder_; }

 private:
  struct Disk;
  struct File;

  void append(ByteView bytes);
  void end_file();

  std::shared_ptr<Disk> disk_;
  std::shared_ptr<File> file_;
  std::size_t backlog_limit_;
  bool started_ = false;
  Worker worker_;
  Recorder recorder_;
};

}  // namespace gridfire
