#include "server/ops/line_writer.hpp"

#include <atomic>
#include <mutex>
#include <utility>

namespace gridfire {

struct LineWriter::Backlog {
  Stream stream;
  GapLine gap_line;
  std::atomic<std::int64_t> dropped = 0;
  std::atomic<bool> flowing = false;  ///< Set by each line that is written.
  std::int64_t unreported = 0;        ///< Only the writing thread uses this.

  std::mutex mutex;  ///< Guards the two below, and is never held during a write.
  std::string lines;
  std::int64_t overflow = 0;  ///< Lines that came after `lines` was full.

  void write_out() {
    std::unique_lock lock(mutex);
    const std::string taken = std::exchange(lines, {});
    const std::int64_t gap = std::exchange(overflow, 0);
    lock.unlock();

    // Each line is one write, so that it stays whole in a pipe that others write to.
    for (std::string_view rest = taken; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n') + 1);
      rest.remove_prefix(line.size());
      if (report_gap() && stream(line)) {
        flowing = true;
      } else {
        ++unreported;
        ++dropped;
      }
    }
    unreported += gap;
    report_gap();
  }

  bool report_gap() {
    if (unreported > 0 && stream(gap_line(unreported) + '\n')) unreported = 0;
    return unreported == 0;
  }
};

LineWriter::LineWriter(Stream stream, GapLine gap_line) : backlog_(std::make_shared<Backlog>()) {
  backlog_->stream = std::move(stream);
  backlog_->gap_line = std::move(gap_line);
}

LineWriter::~LineWriter() {
  backlog_->flowing = false;
  for (int round = 0; round < 3; ++round) {
    if (worker_.wait(300ms) || !backlog_->flowing.exchange(false)) return;
  }
}

void LineWriter::write(std::string_view line) const {
  std::unique_lock lock(backlog_->mutex);
  if (backlog_->lines.size() >= max_backlog_bytes) {
    ++backlog_->overflow;
    ++backlog_->dropped;
    return;
  }
  const bool first = backlog_->lines.empty();
  backlog_->lines.append(line).push_back('\n');
  lock.unlock();
  if (first) worker_.post([backlog = backlog_] { backlog->write_out(); });
}

std::int64_t LineWriter::dropped() const { return backlog_->dropped; }

}  // namespace gridfire
