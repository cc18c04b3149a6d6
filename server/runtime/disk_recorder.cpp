#include "server/runtime/disk_recorder.hpp"

#include <atomic>

#include "common/core/error.hpp"
#include "server/runtime/replay_folder.hpp"

namespace gridfire {
namespace {

/// A folder's limit holds at least this many files, so that deleting one loses only a little of what is kept.
constexpr int files_in_a_limit = 8;
constexpr std::uintmax_t largest_file_in_a_folder = 128U << 20;
constexpr Duration longest_wait_for_writes = 3s;
/// The system has the bytes by then, and writes them by itself in time.
constexpr Duration longest_wait_for_syncs = 1s;
constexpr int most_waiting_syncs = 16;

bool names_a_folder(const std::filesystem::path& target) {
  std::error_code missing;
  return !target.has_filename() || is_directory(target, missing);
}

[[noreturn]] void refuse_existing(const std::filesystem::path& target) {
  throw Error("{} exists, and a replay is never written over anything; give --record a new name or a folder",
              target.string());
}

}  // namespace

void check_record_target(const std::filesystem::path& target) {
  const bool folder = names_a_folder(target);
  blaming("--record", [&] { check_writable(folder ? target : absolute(target).parent_path()); });
  if (!folder && file_exists(target)) refuse_existing(target);
}

/// One replay on its way to the disk.
struct DiskRecorder::File {
  bool posted = false;                 ///< Only the tick uses this.
  std::atomic<bool> given_up = false;  ///< Nothing more is posted once either thread has set this.

  // Only the worker uses the rest.
  std::optional<GrowingFile> output;
  bool holds_something = false;
  bool broken = false;
};

/// The worker's side of the recording. Its jobs share it, because they may outlive the server.
struct DiskRecorder::Disk : std::enable_shared_from_this<Disk> {
  Disk(const std::filesystem::path& where, std::uintmax_t limit, ServerLog server_log)
      : target(where), log(std::move(server_log)) {
    if (names_a_folder(target)) folder.emplace(target, limit, log);
  }

  /// In a folder, the file itself is made when there is something to write. Throws `Error`.
  [[nodiscard]] std::shared_ptr<File> open_first_file() const {
    auto file = std::make_shared<File>();
    if (folder) {
      check_record_target(target);
      std::filesystem::create_directories(target);
      return file;
    }
    file->output = blaming("--record", [&] { return GrowingFile::create(target); });
    if (!file->output) refuse_existing(target);
    file->posted = true;
    return file;
  }

  void give_up(File& file, std::string_view cause) const {
    if (file.given_up.exchange(true)) return;
    log.warn("record", "{} The replay ends here, and the game goes on{}", cause,
             folder ? fmt::format("; recording resumes in a new file within {} seconds", Recorder::retry_interval / 1s)
                    : "");
  }

  void write(File& file, ByteView bytes) {
    if (file.broken) return;
    try {
      if (folder) folder->make_room(bytes.size());
      if (!file.output) file.output = folder->create();
      file.output->append(bytes);
      if (!std::exchange(file.holds_something, true) && folder) {
        log.info("record", "Recording to {}", file.output->path().string());
      }
    } catch (const std::exception& error) {
      file.broken = true;
      give_up(file, error.what());
    }
  }

  void close(File& file, bool keep) {
    if (!file.output) return;
    const std::filesystem::path path = std::exchange(file.output, std::nullopt)->path();
    if (!keep || (folder && !file.holds_something)) {
      remove_unless_growing(path);
    } else if (waiting_syncs < most_waiting_syncs) {
      ++waiting_syncs;
      syncer.post([disk = shared_from_this(), path] { disk->sync(path); });
    }
  }

  void sync(const std::filesystem::path& path) {
    try {
      sync_file(path);
    } catch (const std::exception& error) {
      log.write(Severity::warning, "record", error.what());
    }
    --waiting_syncs;
  }

  const std::filesystem::path target;
  const ServerLog log;
  std::optional<ReplayFolder> folder;
  std::atomic<std::size_t> backlog = 0;
  /// Syncs have a thread of their own, so that the next file's play does not wait in memory behind them.
  Worker syncer;
  std::atomic<int> waiting_syncs = 0;
};

DiskRecorder::DiskRecorder(const std::filesystem::path& target, std::uintmax_t limit, const ServerLog& log,
                           std::size_t backlog_limit)
    : disk_(std::make_shared<Disk>(target, limit, log)),
      // This throws before there is a recorder, whose destructor would write the end of a file.
      file_(disk_->open_first_file()),
      backlog_limit_(backlog_limit),
      recorder_([this](ByteView bytes) { append(bytes); },
                disk_->folder ? std::min(limit / files_in_a_limit, largest_file_in_a_folder)
                              : std::min<std::uintmax_t>(limit, max_replay_bytes),
                disk_->folder
                    ? std::optional(Recorder::Series{[this] { end_file(); }, [this] { return file_->given_up.load(); }})
                    : std::nullopt) {}

DiskRecorder::~DiskRecorder() {
  recorder_.finish();
  end_file();
  if (worker_.wait(longest_wait_for_writes)) {
    disk_->syncer.wait(longest_wait_for_syncs);
  } else {
    disk_->log.warn("record", "The disk is slow to take the end of the replay, which may be cut short");
  }
}

void DiskRecorder::start() {
  started_ = true;
  disk_->log.info("start", "Recording {}to {}", disk_->folder ? "each match " : "", disk_->target.string());
  if (disk_->folder) worker_.post([disk = disk_] { disk->folder->make_room(0); });
}

void DiskRecorder::append(ByteView bytes) {
  if (file_->given_up) return;
  if (disk_->backlog + bytes.size() > backlog_limit_) return disk_->give_up(*file_, "The disk cannot keep up.");
  disk_->backlog += bytes.size();
  file_->posted = true;
  worker_.post([disk = disk_, file = file_, copy = Bytes(bytes.begin(), bytes.end())] {
    disk->write(*file, copy);
    disk->backlog -= copy.size();
  });
  if (recorder_.full()) disk_->log.warn("record", "The replay has reached its limit and ends here; the game goes on");
}

void DiskRecorder::end_file() {
  const std::shared_ptr<File> file = std::exchange(file_, std::make_shared<File>());
  if (file->posted) worker_.post([disk = disk_, file, keep = started_] { disk->close(*file, keep); });
}

}  // namespace gridfire
