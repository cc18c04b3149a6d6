#include <gmock/gmock.h>

#include "tests/e2e/server/live_server.hpp"

namespace gridfire {
namespace {

/// Runs the server with both its outputs in a pipe that is full, and that nobody reads.
Words with_blocked_output(const ScratchFolder& scratch, const Words& flags) {
  const std::string script = R"(mkfifo "$0" && exec 3<>"$0" && dd if=/dev/zero of="$0" bs=1 oflag=nonblock 2>&-
                                exec "$@" >"$0" 2>&1)";
  return joined({"sh", "-c", script, scratch.path("pipe"), program("gridfire-server"), "--bind", "127.0.0.1", "--port",
                 "0", "--data-dir", scratch.path("data")},
                flags);
}

TEST(AServerWhoseOutputIsNotRead, PlaysOnAndStopsWhenAsked) {
  const ScratchFolder scratch;
  TestProcess server(with_blocked_output(scratch, {"--managed"}));
  server.type("mode ctf\n");
  EXPECT_TRUE(eventually([&] {
    const Finished status = run_to_end({program("gridfire-server"), "status", "--data-dir", scratch.path("data")});
    return status.output.find("mode: ctf") != std::string::npos;
  }));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
}

TEST(AServerWhoseOutputIsNotRead, StillEndsWhenItCannotStart) {
  const ScratchFolder scratch;
  EXPECT_EQ(run_to_end(with_blocked_output(scratch, {"--map", "no-such-map"})).exit_code, 1);
}

TEST(Server, InvitesToTheAdapterWithTheDefaultRouteAndNotToABridge) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "Only root can make a network.";
  const std::string adapters =
      "ip link add usb0 type veth peer name docker0 && ip address add 172.17.0.1/16 dev docker0 && "
      "ip address add 192.168.1.20/24 dev usb0 && ip link set docker0 up && ip link set usb0 up && "
      "ip route add default via 192.168.1.1";
  ASSERT_EQ(run_to_end({"sh", "-c", adapters}).errors, "");
  TestProcess server({program("gridfire-server")});
  ASSERT_TRUE(server.says("gridfire://172.17.0.1"));
  EXPECT_EQ(text_after(server.errors(), "gridfire://", ":"), "192.168.1.20");
}

}  // namespace
}  // namespace gridfire
