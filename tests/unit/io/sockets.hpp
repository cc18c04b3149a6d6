#pragma once

#include <gtest/gtest.h>

#include "common/io/udp_socket.hpp"
#include "tests/support/process.hpp"

namespace gridfire {

/// Wine 8 ignores the address that a datagram is to leave from, and binds to addresses that the machine lacks.
inline bool under_wine() {
#ifdef _WIN32
  return std::getenv("WINEPREFIX") != nullptr;
#else
  return false;
#endif
}

inline Address ip(std::string_view text, std::uint16_t port = 0) { return Address::parse(text, port).value(); }

struct Heard {
  Route route;
  std::string text;
};

inline Heard hear(UdpSocket& socket) {
  Heard heard;
  const auto keep = [&](const Route& route, ByteView bytes) { heard = {route, std::string(text_of(bytes))}; };
  EXPECT_TRUE(eventually([&] { return socket.wait(1s) && socket.drain(keep) > 0; }));
  return heard;
}

/// Where the answer comes from when `server` is dialled at `host`.
inline std::string answering_address(UdpSocket& server, std::string_view host) {
  UdpSocket client({.send_broadcasts = true});
  EXPECT_TRUE(client.send({ip(host, server.local_address().port)}, bytes_of("ping")));
  EXPECT_TRUE(server.send(hear(server).route, bytes_of("pong")));
  const Heard answer = hear(client);
  EXPECT_EQ(answer.text, "pong");
  return answer.route.remote.ip_string();
}

/// Wildcard sockets are opened only where nobody else can reach them. Under Wine, the whole suite runs in such a place.
class WildcardSockets : public testing::Test {
#ifdef __linux__
  void SetUp() override {
    if (!network_.entered()) GTEST_SKIP() << "Making a network namespace takes root's rights.";
  }

  PrivateNetwork network_;
#endif
};

}  // namespace gridfire
