#include "common/dial/client_socket.hpp"

#include <gmock/gmock.h>

namespace gridfire {
namespace {

/// Waits for a datagram, and gives the route that it came by.
Route next_route(UdpSocket& socket) {
  Route from;
  EXPECT_TRUE(socket.wait(30s));
  socket.drain([&](const Route& route, ByteView) { from = route; });
  return from;
}

TEST(AClientSocket, CallsEveryAddressOfANameAndKeepsToTheFirstThatAnswers) {
  UdpSocket silent({.bind = Address::loopback()});
  UdpSocket server({.bind = Address::loopback()});
  UdpSocket stranger({.bind = Address::loopback()});
  ClientSocket client({silent.local_address(), server.local_address()});
  client.send(bytes_of("hello"), now());
  client.flush(now());
  const Route back{.remote = next_route(silent).remote};
  EXPECT_EQ(next_route(server).remote, back.remote);

  std::vector<std::string> heard;
  const auto answer = [&](UdpSocket& from, std::string_view text) {
    from.send(back, bytes_of(text));
    client.wait(30s);
    client.receive(now(), [&](ByteView datagram, Instant) { heard.emplace_back(text_of(datagram)); });
  };
  answer(stranger, "not asked");
  answer(server, "welcome");
  answer(silent, "too late");
  EXPECT_THAT(heard, testing::ElementsAre("welcome"));

  client.send(bytes_of("input"), now());
  client.flush(now());
  EXPECT_EQ(next_route(server).remote, back.remote);
  EXPECT_FALSE(silent.wait(0s));
}

}  // namespace
}  // namespace gridfire
