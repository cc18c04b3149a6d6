#pragma once

#include <future>

#include "client/game/game_services.hpp"
#include "common/io/worker.hpp"

namespace gridfire {

/// Runs `work` on a worker, which the result keeps alive. To drop the result never waits for the work.
template <class Work, class Result = std::invoke_result_t<Work>>
Pending<Result> run_pending(std::shared_ptr<Worker> worker, Work work) {
  const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
  const auto result = std::make_shared<std::future<Result>>(task->get_future());
  worker->post([task] { (*task)(); });
  return [worker, result]() mutable -> std::optional<Result> {
    if (!result->valid() || result->wait_for(0s) != std::future_status::ready) return std::nullopt;
    worker.reset();
    return result->get();
  };
}

}  // namespace gridfire
