#include "server/db/database_thread.hpp"

#include <ctime>
#include <utility>

#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {

DatabaseThread::DatabaseThread(EventLoop& loop, Database database, Reader reader, Log log)
    : database_(std::make_shared<Database>(std::move(database))),
      reader_(std::move(reader)),
      log_(std::move(log)),
      retry_(loop, [this] { refresh(); }),
      mailbox_(loop) {}

DatabaseThread::~DatabaseThread() {
  // However slow the disk is, to leave now would lose the changes.
  if (waiting() == 0) return;
  while (!worker_.wait(1s)) {
  }
  if (running_) requeue(*running_);
  Batch last{.changes = std::move(queued_)};
  run(last, *database_, [](Database&) { return Job(); });
  if (!last.write_error) return;
  const std::string text = "The last changes to the bans, saves and results are lost. " + *last.write_error;
  if (lost_) {
    lost_(text);
  } else {
    log_(Severity::warning, text);
  }
}

void DatabaseThread::write(Change change, Stored stored) {
  if (waiting() >= most_waiting) return stored("Too many changes are waiting for the disk.");
  queued_.push_back(std::move(change));
  queued_callbacks_.push_back(std::move(stored));
  refresh();
}

void DatabaseThread::write_if_room(Change change) {
  if (waiting() < most_waiting / 2) write(std::move(change), [](const auto&) {});
}

void DatabaseThread::catch_up(Job done) {
  queued_callbacks_.emplace_back([done = std::move(done)](const auto& /*error*/) { done(); });
  refresh();
}

void DatabaseThread::refresh() {
  if (!running_) start_batch();
}

void DatabaseThread::run(Batch& batch, Database& database, const Reader& reader) {
  try {
    if (!batch.changes.empty()) {
      database.transaction([&] {
        database.forget_what_has_ended(std::time(nullptr));
        for (const Change& change : batch.changes) change(database);
      });
    }
  } catch (const std::exception& error) {
    batch.write_error = error.what();
    return;
  }
  try {
    if (database.changed_by_another() || batch.must_read) batch.use_contents = reader(database);
  } catch (const std::exception& error) {
    batch.read_error = error.what();
  }
}

void DatabaseThread::start_batch() {
  running_ = std::make_shared<Batch>(Batch{.changes = std::exchange(queued_, {}), .must_read = must_read_});
  running_callbacks_ = std::exchange(queued_callbacks_, {});
  worker_.post([this, batch = running_, database = database_, reader = reader_, to_loop = mailbox_.sender()] {
    run(*batch, *database, reader);
    to_loop([this] { finish_batch(); });
  });
}

void DatabaseThread::finish_batch() {
  const std::shared_ptr<Batch> batch = std::exchange(running_, nullptr);
  const std::vector<Stored> callbacks = std::exchange(running_callbacks_, {});
  requeue(*batch);
  // A sleeping server has no tick that would try again.
  if (batch->write_error) retry_.set(now() + 1s);

  const std::optional<std::string>& error = batch->write_error ? batch->write_error : batch->read_error;
  if (std::exchange(failing_, error.has_value()) != error.has_value()) {
    log_(error ? Severity::warning : Severity::info, error.value_or("The database works again, and is up to date"));
  }
  // What was read before a change that is still queued would undo that change in memory.
  const bool current = batch->use_contents && queued_.empty();
  if (batch->use_contents || batch->read_error) must_read_ = !current;
  if (current) batch->use_contents();

  if (!queued_callbacks_.empty()) refresh();
  for (const Stored& stored : callbacks) stored(batch->write_error);
}

void DatabaseThread::requeue(Batch& batch) {
  if (!batch.write_error) return;
  queued_.insert(queued_.begin(), std::move_iterator(batch.changes.begin()), std::move_iterator(batch.changes.end()));
}

}  // namespace gridfire
