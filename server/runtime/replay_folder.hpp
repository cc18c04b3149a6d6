#pragma once

#include <ctime>

#include "common/io/files.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// A folder of replays that are named after the time, of which the newest are kept. Several servers may share one.
/// Every call may wait for the disk.
class ReplayFolder {
 public:
  ReplayFolder(std::filesystem::path path, std::uintmax_t limit, ServerLog log);

  /// Throws `Error`.
  GrowingFile create();
  /// Deletes the oldest replays until `bytes` more fit within the limit. It spares those that were renamed, which do
  /// not count, and those that a server is writing.
  void make_room(std::uintmax_t bytes);

 private:
  void prune(std::uintmax_t bytes);

  std::filesystem::path path_;
  std::uintmax_t limit_;
  ServerLog log_;
  std::time_t last_name_ = 0;
  std::uintmax_t allowance_ = 0;  ///< What may be written before the folder is looked at again.
};

}  // namespace gridfire
