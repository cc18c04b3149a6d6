#include <gmock/gmock.h>

#include <mutex>

#include "server/ops/agones.hpp"
#include "server/ops/report.hpp"
#include "tests/e2e/server/live_server.hpp"
#include "tests/support/http/mock_http.hpp"

namespace gridfire {
namespace {

/// Stands in for Agones' sidecar. Until `open`, it holds its port and refuses connections.
class Sidecar {
 public:
  void open() {
    http_.open([this](const HttpRequest& request) {
      const std::lock_guard lock(mutex_);
      calls_.push_back(request.method + " " + request.path + " " + request.json);
      return HttpAnswer{200, R"({"status":{"state":"Ready"}})"};
    });
  }

  [[nodiscard]] int port() const { return http_.address().port; }
  std::ptrdiff_t count(const std::string& call) {
    const std::lock_guard lock(mutex_);
    return std::ranges::count(calls_, call);
  }
  bool hears(const std::string& call) {
    return eventually([&] { return count(call) > 0; });
  }

 private:
  std::mutex mutex_;
  Words calls_;
  MockHttpServer http_;
};

TEST(Agones, FollowsAServerFromReadyToShutdownThoughTheSidecarIsLate) {
  Sidecar sidecar;
  const ScratchFolder data;
  LiveServer server(data, {"--agones-linger", "0", "--max-players", "8"},
                    {"AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port())});
  ASSERT_TRUE(server.says("no sidecar answers"));
  EXPECT_EQ(server.status("players"), "0");

  sidecar.open();
  ASSERT_TRUE(sidecar.hears("POST /ready {}"));
  const std::string key = text_after(server.errors(), "://" + server.address() + "/", "\n");
  EXPECT_TRUE(sidecar.hears(R"(PUT /metadata/annotation {"key":"key","value":")" + key + "\"}"));
  EXPECT_EQ(sidecar.count("POST /allocate {}"), 0);

  const auto guests = server.guests(2);
  EXPECT_TRUE(sidecar.hears(R"(PATCH /v1beta1/counters/players {"count":"2","capacity":"8"})"));
  EXPECT_TRUE(sidecar.hears("POST /allocate {}"));
  EXPECT_EQ(sidecar.count("POST /shutdown {}"), 0);

  guests->signal(SIGINT);
  EXPECT_EQ(server.wait(), 0);
  EXPECT_GT(sidecar.count("POST /shutdown {}"), 0);
}

TEST(Agones, IsPingedOnlyWhileTheGameLoopBeats) {
  Sidecar sidecar;
  sidecar.open();
  const ServerLog log(LogFormat::text);
  Agones agones({.sidecar_port = sidecar.port(), .capacity = 1}, log);
  agones.beat(0);
  ASSERT_TRUE(sidecar.hears("POST /health {}"));
  std::this_thread::sleep_for(1200ms);
  EXPECT_EQ(sidecar.count("POST /health {}"), 1);
  EXPECT_TRUE(eventually([&] {
    agones.beat(0);
    return sidecar.count("POST /health {}") > 1;
  }));
}

TEST(Watching, GivesMetricsAndOneJsonObjectForEachLogLine) {
  const ScratchFolder data;
  LiveServer server(data, {"--metrics-port", "0", "--log-format", "json"});
  const auto guests = server.guests(3, {"--name", "\"}\\\x1b[2J"});
  const std::string port = text_after(server.errors(), "http://127.0.0.1:", "/");
  const Address metrics = Address::loopback(static_cast<std::uint16_t>(std::stoi(port)));
  const auto rises = [&](const std::string& metric, double least) {
    return eventually([&] {
      const std::optional<HttpAnswer> page = http_exchange(metrics, {.path = "/metrics"}, patience);
      return page && std::atof(text_after(page->body, "\ngridfire_" + metric + " ", "\n").c_str()) >= least;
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
