#pragma once

#include "common/io/event_loop.hpp"

namespace gridfire {

/// A thread pool of one, for jobs that block: a disk, a name, a router, a terminal. It runs them in order. A job may
/// outlive the worker, so it must own all that it uses, and it must not throw.
class Worker {
 public:
  /// Throws `Error` if the system gives no thread.
  Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Drops the jobs that have not begun, and does not wait for the one that has.
  ~Worker();

  /// Any thread may call this.
  void post(Job job) const;
  /// Waits for all jobs that have been posted so far. Returns false if `limit` passes first.
  bool wait(Duration limit) const;  // NOLINT(modernize-use-nodiscard): a stopping program goes on either way

 private:
  struct Pool;
  std::shared_ptr<Pool> pool_;
};

}  // namespace gridfire
