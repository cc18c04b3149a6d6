#include "server/ops/agones.hpp"

#include <gmock/gmock.h>

#include <mutex>
#include <thread>

#include "server/ops/report.hpp"
#include "tests/e2e/server/live_server.hpp"
#include "tests/support/http/mock_http.hpp"

namespace gridfire {
namespace {

/// Stands in for Agones' sidecar, and the cluster behind it. Until `open`, it holds its port and refuses connections.
class Sidecar {
 public:
  void open() { http_.open(std::bind_front(&Sidecar::answer, this)); }

  [[nodiscard]] int port() const { return http_.address().port; }
  std::ptrdiff_t count(const std::string& call) {
    const std::lock_guard lock(mutex_);
    return std::ranges::count(calls_, call);
  }
  bool hears(const std::string& call) {
    return eventually([&] { return count(call) > 0; });
  }

  /// Does what docker/agones/allocation.yaml asks of the cluster.
  void allocate() {
    const std::lock_guard lock(mutex_);
    allocated_ = true;
    ++stored_;
  }
  /// The real sidecar gathers changes to a counter, and writes them to the cluster later.
  void hold_writes(bool hold) {
    const std::lock_guard lock(mutex_);
    holding_ = hold;
  }
  int seats() {
    const std::lock_guard lock(mutex_);
    return stored_ + unwritten_;
  }

 private:
  HttpAnswer answer(const HttpRequest& request) {
    const std::lock_guard lock(mutex_);
    calls_.push_back(request.method + " " + request.path + " " + request.json);
    if (const std::string change = json_text_at(request.json, "/countDiff"); !change.empty()) {
      unwritten_ += std::stoi(change);
    }
    if (!holding_) stored_ += std::exchange(unwritten_, 0);
    allocated_ |= request.path == "/allocate";
    if (request.path != "/gameserver") return {200, json_line({{"count", std::to_string(stored_ + unwritten_)}})};
    return {200, fmt::format(R"({{"status":{{"state":"{}","counters":{{"players":{{"count":"{}"}}}}}}}})",
                             allocated_ ? "Allocated" : "Ready", stored_)};
  }

  std::mutex mutex_;
  Words calls_;
  bool allocated_ = false;
  bool holding_ = false;
  int stored_ = 0;
  int unwritten_ = 0;
  MockHttpServer http_;
};

class AFleetServer : public testing::Test {
 protected:
  void start(Duration reservation) {
    sidecar_.open();
    agones_.emplace(Agones::Options{.sidecar_port = sidecar_.port(), .capacity = 8, .reservation = reservation}, log_);
  }
  /// Beats until one whole report has been made with this many people.
  void report(int people) {
    const auto before = sidecar_.count("POST /health {}");
    ASSERT_TRUE(eventually([&] {
      agones_->beat(people);
      return sidecar_.count("POST /health {}") >= before + 2 || agones_->finished();
    }));
  }

  Sidecar sidecar_;
  ServerLog log_{LogFormat::text};
  std::optional<Agones> agones_;
};

TEST_F(AFleetServer, HoldsTheSeatsOfThoseWhoHaveNotComeYet) {
  start(1h);
  for (int i = 0; i < 3; ++i) sidecar_.allocate();
  report(2);
  EXPECT_EQ(sidecar_.seats(), 3);
  report(0);
  EXPECT_EQ(sidecar_.seats(), 1);
  EXPECT_FALSE(agones_->finished());
}

TEST_F(AFleetServer, LetsReservationsLapseAndThenStops) {
  start(100ms);
  for (int i = 0; i < 3; ++i) sidecar_.allocate();
  EXPECT_TRUE(eventually([&] {
    agones_->beat(0);
    return agones_->finished();
  }));
  EXPECT_EQ(sidecar_.seats(), 0);
}

TEST_F(AFleetServer, StaysForAnAllocationThatCrossesTheNewsOfItsLastPlayerLeaving) {
  start(1h);
  report(1);
  sidecar_.hold_writes(true);
  report(0);
  sidecar_.allocate();
  sidecar_.hold_writes(false);
  report(0);
  EXPECT_EQ(sidecar_.seats(), 1);
  EXPECT_FALSE(agones_->finished());
}

TEST(Agones, HearsOfAShutdownBySigterm) {
  Sidecar sidecar;
  sidecar.open();
  const ScratchFolder data;
  LiveServer server(data, {}, {"AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port())});
  ASSERT_TRUE(sidecar.hears("POST /ready {}"));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
  EXPECT_EQ(sidecar.count("POST /shutdown {}"), 1);
}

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
  EXPECT_TRUE(sidecar.hears(R"(PATCH /v1beta1/counters/players {"capacity":"8"})"));

  const auto guests = server.guests(2);
  EXPECT_TRUE(eventually([&] { return sidecar.seats() == 2; }));
  EXPECT_TRUE(sidecar.hears("POST /allocate {}"));
  EXPECT_EQ(sidecar.count("POST /shutdown {}"), 0);

  guests->signal(SIGINT);
  EXPECT_EQ(server.wait(), 0);
  EXPECT_GT(sidecar.count("POST /shutdown {}"), 0);
}

/// Runs docker/agones/allocate with a kubectl that prints `answer`.
Finished allocate_with(const std::string& answer) {
  const ScratchFolder tools;
  const std::filesystem::path kubectl = tools.write("kubectl", "#!/bin/sh\necho '" + answer + "'\n");
  permissions(kubectl, std::filesystem::perms::owner_all);
  const std::string script = GRIDFIRE_SOURCE_DIR "/docker/agones/allocate";
  return run_to_end({"/usr/bin/env", "PATH=" + kubectl.parent_path().string() + ":/usr/bin:/bin", script});
}

TEST(AnAllocation, PrintsALinkOrSaysThatNoSeatIsFree) {
  EXPECT_EQ(allocate_with("Allocated|node.example|203.0.113.5|7003|KEY|").output, "http://203.0.113.5:7003/#KEY\n");
  EXPECT_EQ(allocate_with("Allocated|2001:db8::5||7003|KEY|").output, "http://[2001:db8::5]:7003/#KEY\n");
  const Finished full = allocate_with("UnAllocated|||||");
  EXPECT_EQ(full.exit_code, 1);
  EXPECT_EQ(full.output, "");
  EXPECT_THAT(full.errors, testing::HasSubstr("No seat is free"));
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

}  // namespace
}  // namespace gridfire
