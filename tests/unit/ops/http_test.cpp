#include <gmock/gmock.h>

#include <deque>

#include "common/io/process.hpp"
#include "server/ops/http_server.hpp"
#include "server/ops/metrics.hpp"
#include "tests/support/http/mock_http.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

HttpResponse echo_path(const IncomingRequest& request) { return {.body = std::string(request.path)}; }

HttpAnswer get(const Address& server, const std::string& path) {
  return http_exchange(server, {.path = path}, patience).value_or(HttpAnswer{});
}

Address neighbour(int number) { return Address::v4({127, 0, 1, static_cast<std::uint8_t>(number)}); }

TEST(HttpConnections, MakeRoomAtTheExpenseOfTheAddressThatHasTheMost) {
  HttpConnections open({.connections = 4, .connections_per_address = 3});
  EXPECT_EQ(open.open(1, neighbour(1), Instant{1s}), std::nullopt);
  for (const int id : {2, 3, 4}) EXPECT_EQ(open.open(id, neighbour(2), Instant{id * 1s}), std::nullopt);
  open.begin_answer(2, Instant{4s});
  EXPECT_EQ(open.open(5, neighbour(3), Instant{5s}), 3);
  open.close(1);
  open.close(5);
  EXPECT_EQ(open.open(6, neighbour(2), Instant{6s}), std::nullopt);
  EXPECT_EQ(open.open(7, neighbour(2), Instant{7s}), 4);
}

TEST(HttpConnections, LetNeitherKindOfSlowClientPushOutTheOther) {
  for (const bool slow_to_read : {false, true}) {
    HttpConnections open({.connections = 8});
    for (int id = 0; id < 100; ++id) {
      EXPECT_NE(open.open(id, neighbour(1), Instant{id * 1ms}), 0);
      if ((id == 0) != slow_to_read) open.begin_answer(id, Instant{id * 1ms});
    }
  }
}

TEST(HttpConnections, SpareABrowsersSixAmongSlowClientsWithAnAddressEach) {
  for (const bool slow_to_read : {false, true}) {
    HttpConnections open({.connections = 32, .ordinary_per_address = 6});
    for (int id = 0; id < 200; ++id) {
      const bool of_browser = id >= 100 && id < 106;
      const int evicted = open.open(id, neighbour(of_browser ? 255 : id), Instant{id * 1ms}).value_or(0);
      EXPECT_TRUE(evicted < 100 || evicted >= 106) << id;
      if (of_browser != slow_to_read) open.begin_answer(id, Instant{id * 1ms});
    }
  }
}

TEST(HttpConnections, HaveOneTimeLimitToAskAndAnotherToTakeTheAnswer) {
  HttpConnections open({.request_time = 5s, .answer_time = 30s});
  for (const int id : {1, 2, 3}) open.open(id, neighbour(1), Instant{});
  for (const int id : {2, 3}) open.begin_answer(id, Instant{1s});
  open.end_answer(3, Instant{2s});
  EXPECT_THAT(open.take_overdue(Instant{5s}), testing::ElementsAre(1));
  EXPECT_THAT(open.take_overdue(Instant{7s}), testing::ElementsAre(3));
  EXPECT_EQ(open.next_deadline(), Instant{31s});
}

TEST(HttpServer, AnswersPastAThousandSlowClientsAndHoldsFewOfThem) {
  allow_open_files(2048);
  for (const int addresses : {1, 200}) {
    std::deque<RawConnection> slow;
    const HttpServer server(Address::loopback(), echo_path, {.request_time = 1h});
    for (int i = 0; i < 1000; ++i) {
      slow.emplace_back(server.address(), addresses == 1 ? Address::loopback() : neighbour(1 + i % addresses));
      if (i % 2 == 0) slow.back().send("GET /slow HTTP/1.1\r\nHost: ");
    }
    EXPECT_EQ(get(server.address(), "/quick").body, "/quick");
    const int most = addresses == 1 ? HttpLimits().connections_per_address : HttpLimits().connections;
    EXPECT_TRUE(eventually([&] { return std::ranges::count(slow, false, &RawConnection::closed) <= most; }));
  }
}

TEST(HttpServer, ClosesARequestThatKeepsTricklingIn) {
  const HttpServer server(Address::loopback(), echo_path, {.request_time = 100ms});
  RawConnection client(server.address());
  client.send("GET /");
  EXPECT_TRUE(eventually([&] {
    client.send("a");
    return client.closed();
  }));
  EXPECT_EQ(client.received(), "");
}

TEST(HttpServer, KeepsAConnectionForASecondRequest) {
  const HttpServer server(Address::loopback(), echo_path, {.request_time = 1h});
  RawConnection client(server.address());
  for (const std::string path : {"/first", "/second"}) {
    client.send("GET " + path + " HTTP/1.1\r\nHost: x\r\n\r\n");
    EXPECT_TRUE(eventually([&] { return client.received().ends_with(path); }));
  }
}

TEST(HttpServer, RefusesLargeRequestsBodiesAndOtherMethods) {
  const HttpServer server(Address::loopback(), echo_path);
  EXPECT_NE(get(server.address(), "/" + std::string(HttpServer::max_request_bytes, 'a')).status, 200);
  EXPECT_EQ(http_exchange(server.address(), {.path = "/", .json = "{}"}, patience), std::nullopt);
  EXPECT_EQ(http_exchange(server.address(), {.method = "DELETE", .path = "/"}, patience).value().status, 405);
  EXPECT_EQ(get(server.address(), "/").status, 200);
}

TEST(Metrics, ShowTheTicksAndTheDroppedLinesAsLastPublished) {
  Metrics metrics(Address::loopback());
  for (const Duration work : {1ms, 3ms, 900ms}) metrics.count_tick(work, 0ms);
  metrics.publish({.players = 2}, {}, 7);
  const std::string page = get(metrics.address(), "/metrics").body;
  for (const std::string line : {"tick_seconds_bucket{le=\"0.001\"} 1", "tick_seconds_bucket{le=\"0.25\"} 2",
                                 "tick_seconds_count 3", "players 2", "dropped_log_lines_total 7"}) {
    EXPECT_THAT(page, testing::HasSubstr("\ngridfire_" + line + "\n"));
  }
  EXPECT_EQ(get(metrics.address(), "/").status, 404);
}

}  // namespace
}  // namespace gridfire
