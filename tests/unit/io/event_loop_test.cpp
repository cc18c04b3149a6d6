#include "common/io/event_loop.hpp"

#include <gmock/gmock.h>

#include <future>

#include "common/io/udp_socket.hpp"
#include "common/io/worker.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

TEST(Timers, ThatHaveExpiredCanStillBeCancelledSetAgainOrDestroyed) {
  EventLoop loop;
  std::string calls;
  Timer cancelled(loop, [&] { calls += "cancelled "; });
  Timer moved(loop, [&] { calls += "moved "; });
  std::optional<Timer> destroyed(std::in_place, loop, [&] { calls += "destroyed "; });
  Timer first(loop, [&] {
    cancelled.cancel();
    moved.set(now() + 1h);
    destroyed.reset();
  });
  Timer last(loop, [&] { loop.stop(); });
  first.set(now() - 2s);
  for (Timer* timer : {&cancelled, &moved, &*destroyed}) timer->set(now() - 1s);
  last.set(now());
  loop.run();
  EXPECT_EQ(calls, "");
}

TEST(Mailboxes, RunJobsOnTheLoopUntilTheyAreGone) {
  EventLoop loop;
  std::optional<Mailbox> mailbox(std::in_place, loop);
  const Mailbox::Sender send = mailbox->sender();
  int runs = 0;
  std::thread(send, [&] { ++runs; }).join();
  EXPECT_EQ(runs, 0);
  loop.poll();
  send([&] { ++runs; });
  mailbox.reset();
  send([&] { ++runs; });
  loop.poll();
  EXPECT_EQ(runs, 1);
}

TEST(Workers, RunJobsInOrderAndAreNotHeldByOneThatHangs) {
  std::promise<void> release;
  std::string order;
  {
    const Worker worker;
    for (const char letter : {'a', 'b', 'c'}) worker.post([&order, letter] { order += letter; });
    EXPECT_TRUE(worker.wait(patience));
    worker.post([hang = release.get_future().share()] { hang.wait(); });
    EXPECT_FALSE(worker.wait(1ms));
  }
  EXPECT_EQ(order, "abc");
}

TEST(SocketWatches, ReportDatagramsThatCameBeforeAndLeaveTheSocketOpen) {
  EventLoop loop;
  UdpSocket socket({.bind = Address::loopback()});
  std::size_t heard = 0;
  for (std::size_t round = 1; round <= 2; ++round) {
    for (int i = 0; i < 40; ++i) socket.send({socket.local_address()}, bytes_of("x"));
    // Each call leaves some unread, and no later datagram comes to wake the loop for them.
    const SocketWatch watch(loop, socket, [&] { heard += socket.drain([](const Route&, ByteView, Instant) {}, 1); });
    EXPECT_TRUE(eventually([&] {
      loop.poll();
      return heard == 40 * round;
    }));
  }
}

}  // namespace
}  // namespace gridfire
