#include <gmock/gmock.h>

#include "server/ops/report.hpp"
#include "tests/e2e/server/live_server.hpp"
#include "tests/support/http/mock_http.hpp"

namespace gridfire {
namespace {

TEST(Watching, GivesMetricsAndOneJsonObjectForEachLogLine) {
  const ScratchFolder data;
  LiveServer server(data, {"--metrics-port", "0", "--log-format", "json"});
  const auto guests = server.guests(3, {"--name", "\"}\\\x1b[2J"});
  const std::string port = text_after(server.errors(), "http://127.0.0.1:", "/");
  const Address metrics = Address::loopback(static_cast<std::uint16_t>(std::stoi(port)));
  const auto rises = [&](const std::string& metric, double least) {
    return eventually([&] {
      const std::optional<HttpAnswer> page = http_exchange(metrics, {.path = "/metrics"}, patience);
      return page && std::strtod(text_after(page->body, "\ngridfire_" + metric + " ", "\n").c_str(), nullptr) >= least;
    });
  };
  EXPECT_TRUE(rises("players", 3));
  EXPECT_TRUE(rises("tick_seconds_count", 10));
  EXPECT_TRUE(rises("sent_bytes_total", 1000));

  const Finished rival =
      run_to_end({program("gridfire-server"), "--bind", "127.0.0.1", "--port", "0", "--metrics-port", port});
  EXPECT_THAT(rival.errors, testing::HasSubstr("cannot serve metrics"));

  const RawConnection slow_client(metrics);
  slow_client.send("GET /met");
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
  std::istringstream lines(server.errors());
  Words events;
  for (std::string line; std::getline(lines, line);) events.push_back(json_text_at(line, "/event"));
  EXPECT_THAT(events, testing::Not(testing::Contains(""))) << server.errors();
  EXPECT_THAT(events, testing::IsSupersetOf({"start", "invite", "join", "stop"}));
}

}  // namespace
}  // namespace gridfire
