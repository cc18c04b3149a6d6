#pragma once

#include <array>
#include <optional>

#include "common/io/event_loop.hpp"
#include "common/io/udp_socket.hpp"
#include "server/host/host.hpp"
#include "server/runtime/carriers.hpp"
#include "server/runtime/pacing.hpp"

namespace gridfire {

struct TickReport {
  Duration work{};
  Duration skipped{};  ///< The time that was let go before this tick, after a stall.
  bool last = false;   ///< The host sleeps after it.
};

/// Gives a host its datagrams and its ticks. While it plays, the loop wakes at most once a tick, and datagrams wait in
/// the kernel until then. While it sleeps, only a datagram wakes the loop.
class TickLoop {
 public:
  /// If the carriers have no socket, the host gets its datagrams through `receive`.
  TickLoop(EventLoop& loop, Host& host, Carriers& carriers, std::function<void(const TickReport&)> ticked);

  void receive(const Route& route, ByteView datagram, Instant arrival);
  /// Hands over what waits on the socket.
  void drain();
  /// Calls the host between ticks with the time. Then it sends what the host queued, and wakes it if it has work.
  void call(const std::function<void(Instant now)>& action);

  /// Sends what is queued, and waits for whichever the host needs next: a tick or a datagram.
  void settle();
  [[nodiscard]] bool asleep() const { return !schedule_; }

 private:
  void start_schedule(Instant start);
  void tick(Timer& timer);
  void defer_next_tick();
  void plan_drain();

  EventLoop& loop_;
  Host& host_;
  Carriers& carriers_;
  UdpSocket* socket_;
  std::function<void(const TickReport&)> ticked_;
  int receive_buffer_;

  std::optional<TickSchedule> schedule_;
  std::optional<SocketWatch> watch_;
  /// They take turns, so that the next tick is always known when Asio sets the system's timer after a wake-up. With
  /// one it would set it twice, and a tick would take five system calls in place of four.
  std::array<Timer, 2> tick_timers_;
  bool next_tick_deferred_ = false;
  Timer drain_timer_;

  Instant host_time_;        ///< The latest that the host was given. Its time never goes back.
  std::size_t drained_ = 0;  ///< Datagrams since the last tick.
  std::size_t crowd_ = 0;    ///< Datagrams to expect in a tick.
};

}  // namespace gridfire
