#include <gmock/gmock.h>

#include "common/io/udp_socket.hpp"
#include "tests/e2e/server/live_server.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

Finished check_of(const std::string& path) {
  return run_to_end({program("gridfire-server"), "replay", path, "--json"});
}

TEST(TheReplayCommand, ReadsAReplayOfTheFirstReleaseToItsEndAndExitsWith3) {
  const Finished check = check_of(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/replays/tiled.replay");
  EXPECT_EQ(check.exit_code, 3);
  EXPECT_EQ(json_value(check.output, "ticks"), "748");
  EXPECT_EQ(json_value(check.output, "matches"), "3");
  EXPECT_EQ(json_value(check.output, "verified"), "false");
  EXPECT_EQ(json_value(check.output, "unreadable_records"), "0");
  EXPECT_THAT(check.errors, HasSubstr("another simulation"));
}

TEST(TheReplayCommand, SaysWhetherAReplayIsWholeCutOrDamaged) {
  const ScratchFolder data;
  LiveServer server(data, {"--record", data.path("whole.replay")});
  const auto guest = server.guests(1);
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait(), 0);
  std::string bytes = data.read("whole.replay");

  const Finished whole = check_of(data.path("whole.replay"));
  EXPECT_EQ(whole.exit_code, 0);
  EXPECT_EQ(json_value(whole.output, "verified"), "true");
  EXPECT_EQ(whole.errors, "");

  const Finished cut = check_of(data.write("cut.replay", bytes.substr(0, bytes.rfind("GFBK"))));
  EXPECT_EQ(cut.exit_code, 0);
  EXPECT_EQ(json_value(cut.output, "cut_short"), "true");
  EXPECT_THAT(cut.errors, HasSubstr("cut short"));

  bytes[bytes.rfind("GFBK") - 1] ^= 1;
  const Finished damaged = check_of(data.write("damaged.replay", bytes));
  EXPECT_EQ(damaged.exit_code, 1);
  EXPECT_EQ(json_value(damaged.output, "verified"), "false");
  EXPECT_EQ(json_value(damaged.output, "damaged"), "true");
  EXPECT_THAT(damaged.errors, HasSubstr("damaged at"));
}

TEST(AFolderOfReplays, IsPrunedOnlyByAServerThatStarts) {
  const ScratchFolder data;
  const std::string old = data.write("replays/gridfire-20200101-000000.replay", std::string(2 << 20, 'x'));
  const Words record{"--record", data.path("replays"), "--record-limit", "1"};
  const Words server = joined({program("gridfire-server"), "--bind", "127.0.0.1", "--data-dir", data.path()}, record);
  const UdpSocket rival({.bind = Address::loopback()});
  EXPECT_EQ(run_to_end(joined(server, {"--port", std::to_string(rival.local_address().port)})).exit_code, 1);
  EXPECT_EQ(run_to_end(joined(server, {"--port", "0", "--map", data.write("broken.csv", "00,7x\n")})).exit_code, 1);
  EXPECT_EQ(run_to_end(joined(server, {"--check-config"})).exit_code, 0);
  EXPECT_TRUE(std::filesystem::exists(old));
  EXPECT_TRUE(LiveServer(data, record).says("Deleted " + old));
}

TEST(AFolderOfReplays, GetsEveryMatchWholeFromAServerWhoseSyncsNeverReturn) {
  const ScratchFolder data;
  const ScratchFolder replays;
  LiveServer server(
      data, {"--record", replays.path()},
      {"LD_PRELOAD=" FAULTY_DISK, "DISK_FOLDER=" + replays.path(), "DISK_HANG_WHILE=" + data.write("hang", "")});
  const auto guest = server.guests(1);
  const auto files = [&] {
    return std::vector<std::filesystem::path>(std::filesystem::directory_iterator(replays.path()), {});
  };
  for (const std::size_t count : {1, 2}) {
    ASSERT_TRUE(eventually([&] { return files().size() == count; }));
    if (count == 1) server.type("restart\n");
  }
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait(), 0);
  for (const std::filesystem::path& file : files()) EXPECT_EQ(json_value(check_of(file).output, "cut_short"), "false");
}

TEST(CheckConfig, RefusesARecordThatCannotBeWritten) {
  const ScratchFolder data;
  const Finished check =
      run_to_end({program("gridfire-server"), "--check-config", "--record", data.write("file", "") + "/a.replay"});
  EXPECT_EQ(check.exit_code, 1);
  EXPECT_THAT(check.errors, HasSubstr("--record: Cannot write"));
}

}  // namespace
}  // namespace gridfire
