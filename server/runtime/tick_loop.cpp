#include "server/runtime/tick_loop.hpp"

#include <utility>

namespace gridfire {

TickLoop::TickLoop(EventLoop& loop, Host& host, Carriers& carriers, std::function<void(const TickReport&)> ticked)
    : loop_(loop),
      host_(host),
      carriers_(carriers),
      socket_(carriers.socket()),
      ticked_(std::move(ticked)),
      receive_buffer_(socket_ != nullptr ? socket_->receive_buffer() : 0),
      tick_timers_{Timer(loop, [this] { tick(tick_timers_[0]); }), Timer(loop, [this] { tick(tick_timers_[1]); })},
      drain_timer_(loop,
                   [this] {
                     drain();
                     plan_drain();
                   }),
      host_time_(now()) {
  carriers_.deliver_to(host_);
  settle();
}

void TickLoop::receive(const Route& route, ByteView datagram, Instant arrival) {
  host_time_ = std::max(host_time_, arrival);
  carriers_.receive(route, datagram, host_time_);
  if (asleep() && !host_.asleep()) start_schedule(now());
}

void TickLoop::call(const std::function<void(Instant now)>& action) {
  // Datagrams that came first go first, and so keep their arrival times.
  drain();
  host_time_ = std::max(host_time_, now());
  action(host_time_);
  settle();
}

void TickLoop::drain() {
  if (socket_ == nullptr) return;
  drained_ += socket_->drain(
      [this](const Route& route, ByteView datagram, Instant arrival) { receive(route, datagram, arrival); });
}

void TickLoop::settle() {
  if (socket_ != nullptr) socket_->flush();
  if (!host_.asleep()) {
    if (asleep()) start_schedule(now());
    // Where the system notes no arrival times, each datagram is taken as it comes.
    if (UdpSocket::notes_arrival) return;
  } else {
    schedule_.reset();
    drained_ = 0;
    for (Timer& timer : tick_timers_) timer.cancel();
    drain_timer_.cancel();
  }
  if (socket_ == nullptr || watch_) return;
  watch_.emplace(loop_, *socket_, [this] {
    drain();
    settle();
  });
}

void TickLoop::start_schedule(Instant start) {
  if (UdpSocket::notes_arrival) watch_.reset();
  schedule_.emplace(start);
  tick_timers_[0].set(schedule_->due());
  tick_timers_[1].set(schedule_->due(Ticks(1)));
}

void TickLoop::tick(Timer& timer) {
  const Instant woken = now();
  drain();
  // This follows the recent peak, so that one quiet tick does not lengthen the time between drains.
  crowd_ = std::max(std::exchange(drained_, 0), crowd_ * 63 / 64);

  const Duration late = woken - schedule_->due();
  const Duration skipped = schedule_->take(woken);
  if (skipped > Duration::zero()) {
    start_schedule(schedule_->due());
  } else {
    timer.set(schedule_->due(Ticks(1)));
  }
  host_time_ = std::max(host_time_, now());
  host_.tick(host_time_, std::max(late - skipped, Duration::zero()));
  settle();
  next_tick_deferred_ = !asleep() && late < Ticks(1) && host_.next_tick_can_wait();
  if (next_tick_deferred_) defer_next_tick();
  plan_drain();
  ticked_({.work = now() - woken, .skipped = skipped, .last = asleep()});
}

/// Runs the next two ticks on one wake-up. At 30 snapshots a second, a small match costs about 45% more without this.
void TickLoop::defer_next_tick() {
  // Asio sets the system's timer again only for a timer that is the earliest, so neither may stand in the way.
  for (Timer& timer : tick_timers_) timer.cancel();
  for (Timer& timer : tick_timers_) timer.set(schedule_->due(Ticks(1)));
}

/// A crowd that would overflow the socket's buffer within a tick is also drained between ticks.
void TickLoop::plan_drain() {
  if (socket_ == nullptr || asleep()) return;
  socket_->flush();
  const Instant next = now() + drain_interval(crowd_, receive_buffer_);
  if (next < schedule_->due(Ticks(next_tick_deferred_ ? 1 : 0))) drain_timer_.set(next);
}

}  // namespace gridfire
