#pragma once

#include <future>

#include "server/room/room_settings.hpp"

namespace gridfire {

/// Does one piece of slow work at a time while the match goes on, and brings its result back to the game's thread.
template <class Result>
class Errand {
 public:
  /// May throw `Error`, which counts as a failure of the work.
  using Use = std::function<void(Result)>;
  using Fail = std::function<void(std::string_view cause)>;

  explicit Errand(RunAside run_aside) : run_aside_(std::move(run_aside)) {}

  /// It must not be busy. This call or a later `poll` calls `use` or `fail`. `work` must own all that it uses.
  void start(std::function<Result()> work, Use use, Fail fail) {
    const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
    job_ = Job{task->get_future(), std::move(use), std::move(fail)};
    run_aside_([task] { (*task)(); });
    poll();
  }

  void poll() {
    if (!job_ || job_->result.wait_for(0s) != std::future_status::ready) return;
    Job job = *std::exchange(job_, std::nullopt);
    try {
      job.use(job.result.get());
    } catch (const std::bad_alloc&) {
      job.fail("There is not enough memory for the map.");
    } catch (const std::exception& error) {
      job.fail(error.what());
    }
  }

  [[nodiscard]] bool busy() const { return job_.has_value(); }

 private:
  struct Job {
    std::future<Result> result;
    Use use;
    Fail fail;
  };

  RunAside run_aside_;
  std::optional<Job> job_;
};

}  // namespace gridfire
