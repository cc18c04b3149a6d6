#include "common/io/worker.hpp"

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

#include <future>
#include <thread>

#include "common/core/error.hpp"

namespace gridfire {

struct Worker::Pool {
  /// The pool would join threads of its own when it is destroyed. So it starts none, and is lent one that shares it.
  asio::thread_pool threads{0};
};

Worker::Worker() : pool_(std::make_shared<Pool>()) {
  try {
    std::thread([pool = pool_] { pool->threads.attach(); }).detach();
  } catch (const std::system_error&) {
    throw Error("Cannot start a thread: out of memory, or at the limit of processes. Free some, or raise the limit.");
  }
}

Worker::~Worker() { pool_->threads.stop(); }

void Worker::post(Job job) const { asio::post(pool_->threads, std::move(job)); }

bool Worker::wait(Duration limit) const {
  const auto reached = std::make_shared<std::promise<void>>();
  const std::future<void> done = reached->get_future();
  post([reached] { reached->set_value(); });
  return done.wait_for(limit) == std::future_status::ready;
}

}  // namespace gridfire
