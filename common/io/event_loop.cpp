#include "common/io/event_loop.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include <list>
#include <mutex>

#include "common/io/process.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {
namespace {

/// `asio::steady_timer` with the loop's own executor, which spares each wait a type-erased one.
using SteadyTimer = asio::steady_timer::rebind_executor<asio::io_context::executor_type>::other;

/// A completion handler that calls `action` with `state`, unless the wait was cancelled or the state is gone.
template <class State>
auto while_alive(const std::shared_ptr<State>& state, auto action) {
  return [weak = std::weak_ptr(state), action](const asio::error_code& error, auto... /*results*/) {
    if (const std::shared_ptr<State> alive = weak.lock(); alive && !error) action(alive);
  };
}

}  // namespace

struct EventLoop::State {
  asio::io_context context{1};  ///< One thread runs it.
  asio::executor_work_guard<asio::io_context::executor_type> until_stopped{context.get_executor()};
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}
EventLoop::~EventLoop() = default;
void EventLoop::run() { state_->context.run(); }
void EventLoop::poll() { state_->context.poll(); }
void EventLoop::stop() { state_->context.stop(); }

struct Timer::State {
  SteadyTimer timer;
  Job expired;
  /// Asio cannot cancel a wait that has expired and is queued, so each wait checks that it is still the newest.
  std::uint64_t setting = 0;
};

Timer::Timer(EventLoop& loop, Job expired)
    : state_(std::make_shared<State>(State{SteadyTimer(loop.state_->context), std::move(expired)})) {}
Timer::~Timer() = default;

void Timer::set(Instant due) {
  state_->timer.expires_at(due);
  state_->timer.async_wait(while_alive(state_, [setting = ++state_->setting](const std::shared_ptr<State>& state) {
    if (state->setting == setting) state->expired();
  }));
}

void Timer::cancel() {
  ++state_->setting;
  state_->timer.cancel();
}

struct Mailbox::State {
  std::mutex mutex;  ///< Keeps the loop alive during a post. The loop takes it only to close the mailbox.
  asio::io_context* context = nullptr;
};

Mailbox::Mailbox(EventLoop& loop) : state_(std::make_shared<State>()) { state_->context = &loop.state_->context; }

Mailbox::~Mailbox() {
  const std::lock_guard lock(state_->mutex);
  state_->context = nullptr;
}

Mailbox::Sender Mailbox::sender() const {
  return [state = state_](Job job) {
    const std::lock_guard lock(state->mutex);
    if (state->context == nullptr) return;
    asio::post(*state->context, [state, job = std::move(job)] {
      if (state->context != nullptr) job();
    });
  };
}

/// Asio wakes for every datagram on a socket that it holds, awaited or not. So it only borrows the descriptors.
struct SocketWatch::State {
  std::list<asio::ip::udp::socket> borrowed;
  Job readable;

  static void await(const std::shared_ptr<State>& state, asio::ip::udp::socket& socket) {
    socket.async_wait(asio::socket_base::wait_read, while_alive(state, [&socket](const std::shared_ptr<State>& alive) {
                        alive->readable();
                        if (socket.is_open()) await(alive, socket);
                      }));
  }
};

SocketWatch::SocketWatch(EventLoop& loop, const UdpSocket& socket, Job readable) : state_(std::make_shared<State>()) {
  state_->readable = std::move(readable);
  for (const int descriptor : socket.descriptors()) {
    // A wait makes no use of the family.
    State::await(state_, state_->borrowed.emplace_back(loop.state_->context, asio::ip::udp::v4(), descriptor));
  }
}

SocketWatch::~SocketWatch() {
  asio::error_code ignored;
  for (asio::ip::udp::socket& socket : state_->borrowed) socket.release(ignored);
}

struct StopSignals::State {
  State(asio::io_context& context, Job stop, Job reload)
      : signals(context), hangups(context), received(std::move(stop)), hangup(std::move(reload)) {}

  static void await_hangup(const std::shared_ptr<State>& waiter) {
    waiter->hangups.async_wait(while_alive(waiter, [](const std::shared_ptr<State>& state) {
      await_hangup(state);
      state->hangup();
    }));
  }

  asio::signal_set signals;
  asio::signal_set hangups;
  Job received;
  Job hangup;
};

StopSignals::StopSignals(EventLoop& loop, Job received, Job hangup)
    : state_(std::make_shared<State>(loop.state_->context, std::move(received), std::move(hangup))) {
  for (const int signal : stop_signal_numbers()) {
    if (!state_->hangup || signal != hangup_signal_number()) state_->signals.add(signal);
  }
  state_->signals.async_wait(while_alive(state_, [](const std::shared_ptr<State>& state) { state->received(); }));
  if (!state_->hangup) return;
  state_->hangups.add(hangup_signal_number());
  State::await_hangup(state_);
}

StopSignals::~StopSignals() = default;

}  // namespace gridfire
