#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/io/worker.hpp"
#include "server/db/database.hpp"

namespace gridfire {

/// Reads and writes a database for an event loop, which never waits for it. A change that cannot be stored, as on a
/// full disk, is kept and tried again each second.
class DatabaseThread {
 public:
  /// Past this many changes that wait to be stored, more are refused.
  static constexpr std::size_t most_waiting = 20'000;

  using Change = std::function<void(Database&)>;

  /// Reads on the database's thread, and returns what is to be done with that on the loop. It must own all that it uses
  /// on the thread.
  using Reader = std::function<Job(Database&)>;
  using Log = std::function<void(Severity, std::string_view text)>;

  /// `reader` runs whenever another process has written. What it reads has every change that was given to `write`.
  DatabaseThread(EventLoop& loop, Database database, Reader reader, Log log);
  /// Waits until every change is stored, or has failed once more.
  ~DatabaseThread();

  /// `stored` is called on the loop after the first try.
  void write(Change change, Stored stored);
  /// Writes a change that can be spared. It is dropped once the queue is half full, which leaves room for the others.
  void write_if_room(Change change);
  /// The destructor gives `lost` the words for changes that it could not store, and does not log them.
  void report_loss_to(std::function<void(const std::string&)> lost) { lost_ = std::move(lost); }
  /// Looks for what other processes have written.
  void refresh();
  /// Does the same, and then calls `done` on the loop, whether or not the database could be read.
  void catch_up(Job done);

 private:
  /// One job of the thread. It belongs to the thread until the job has ended.
  struct Batch {
    std::vector<Change> changes;
    bool must_read = false;
    std::optional<std::string> write_error;
    std::optional<std::string> read_error;
    Job use_contents;
  };

  static void run(Batch& batch, Database& database, const Reader& reader);
  [[nodiscard]] std::size_t waiting() const { return queued_.size() + (running_ ? running_->changes.size() : 0); }
  void start_batch();
  void finish_batch();
  /// Puts the changes of a batch that failed back at the front of the queue.
  void requeue(Batch& batch);

  std::shared_ptr<Database> database_;
  Reader reader_;
  Log log_;
  std::function<void(const std::string&)> lost_;
  std::vector<Change> queued_;
  std::vector<Stored> queued_callbacks_;
  std::shared_ptr<Batch> running_;
  std::vector<Stored> running_callbacks_;
  bool must_read_ = false;
  bool failing_ = false;
  Timer retry_;
  Mailbox mailbox_;
  Worker worker_;
};

}  // namespace gridfire
