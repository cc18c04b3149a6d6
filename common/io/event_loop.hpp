#pragma once

// Asio's loop, timers and signals. They stand behind these classes so that Asio is compiled once, and so that no
// callback runs after the object that asked for it is gone. Each object must be destroyed before its loop, and is used
// only on the loop's thread unless it says otherwise.

#include <functional>
#include <memory>

#include "common/core/time.hpp"

namespace gridfire {

class UdpSocket;

using Job = std::function<void()>;

class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// Runs callbacks as they fall due, until `stop`. An exception from a callback passes through.
  void run();
  /// Runs the callbacks that are due and returns, for a program that has a loop of its own.
  void poll();
  /// Ends the loop for good. Any thread may call this.
  void stop();

 private:
  friend class Mailbox;
  friend class SocketWatch;
  friend class StopSignals;
  friend class Timer;

  struct State;
  std::unique_ptr<State> state_;
};

class Timer {
 public:
  Timer(EventLoop& loop, Job expired);
  ~Timer();

  /// Calls `expired` once, at `due`. It replaces any earlier setting, even one that has already expired.
  void set(Instant due);
  void cancel();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The way for other threads to run a job on the loop.
class Mailbox {
 public:
  /// Any thread may call one, and it may outlive the mailbox and the loop. Jobs that have not run by then are dropped.
  using Sender = std::function<void(Job)>;

  explicit Mailbox(EventLoop& loop);
  ~Mailbox();

  [[nodiscard]] Sender sender() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Calls `readable` whenever datagrams wait on a socket. A socket without a watch never wakes the loop. The callback
/// may destroy the watch.
class SocketWatch {
 public:
  SocketWatch(EventLoop& loop, const UdpSocket& socket, Job readable);
  ~SocketWatch();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Calls `received` for the first signal that asks the process to stop, and ignores later ones. It also works for
/// process 1, to which the kernel applies no default action.
class StopSignals {
 public:
  /// With `hangup`, SIGHUP does not ask to stop, and calls that each time.
  StopSignals(EventLoop& loop, Job received, Job hangup = {});
  ~StopSignals();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gridfire
