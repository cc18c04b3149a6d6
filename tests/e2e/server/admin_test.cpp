#include <gmock/gmock.h>

#include <csignal>

#include "server/ops/report.hpp"
#include "tests/e2e/server/live_server.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(AdminJson, IsOneObjectForAnAnswerAndForAFailure) {
  const ScratchFolder data;
  const LiveServer server(data, {"--password", "open sesame", "--bots", "2"});
  const std::string link = json_text_at(server.admin({"--json", "invite"}).output, "/link");
  const TestProcess guest({program("gridfire-swarm"), link, "--seconds", "600", "--name", "\"Zoë\\"});
  ASSERT_TRUE(server.comes_to("players", "1"));
  const std::string players = server.admin({"--json", "players"}).output;
  EXPECT_EQ(json_text_at(players, "/players/0/name"), "\"Zoë\\ 1");
  EXPECT_EQ(json_text_at(players, "/players/0/address"), "127.0.0.1");
  EXPECT_EQ(json_text_at(players, "/players/0/identity").size(), 43);
  EXPECT_THAT(players, HasSubstr(R"("bot":true)"));

  const Finished refused = server.admin({"--json", "kick", "Nobody"});
  EXPECT_THAT(refused, fails_saying("Nobody named"));
  EXPECT_THAT(json_text_at(refused.output, "/error"), HasSubstr("Nobody named"));
  EXPECT_THAT(server.errors(), Not(HasSubstr("sesame")));
}

TEST(AHangup, ReadsTheSettingsAgainAndABadFileChangesNothing) {
  const ScratchFolder data;
  data.write("server.toml", "name = 'Before'\n");
  LiveServer server(data, {"--config", data.path("server.toml")});
  const auto guest = server.guests(1);
  data.write("server.toml", "name = 'After'\ndifficulty = 'brutal'\n");
  server.signal(SIGHUP);
  EXPECT_TRUE(server.says("server.toml:2: difficulty"));
  EXPECT_EQ(server.status("name"), R"("Before")");

  data.write("server.toml", "name = 'After'\nrecord-limit = 5\n");
  server.signal(SIGHUP);
  EXPECT_TRUE(server.says("only after a restart: record-limit"));
  EXPECT_EQ(server.status("name"), R"("After")");
  EXPECT_TRUE(guest->running());

  EXPECT_EQ(server.admin({"stop"}).exit_code, 0);
  EXPECT_EQ(server.wait(), 0);
}

TEST(AHangup, LeavesThePasswordAndTheAllowListThatSetGave) {
  const ScratchFolder data;
  LiveServer server(data);
  EXPECT_EQ(server.admin({"set", "password", "sesame"}).exit_code, 0);
  EXPECT_EQ(server.admin({"set", "allow-list", "on"}).exit_code, 0);
  server.signal(SIGHUP);
  EXPECT_TRUE(server.says("none has changed"));
  const std::string settings = server.admin({"settings"}).output;
  EXPECT_THAT(settings, HasSubstr("password = [hidden]"));
  EXPECT_THAT(settings, HasSubstr("allow-list = on"));
}

TEST(TheAdminProgram, HasItsAddressInTheLogButNotInTheListOfBans) {
  const ScratchFolder data;
  LiveServer server(data);
  EXPECT_EQ(server.admin({"ban", "192.0.2.1"}).exit_code, 0);
  EXPECT_EQ(json_text_at(server.admin({"--json", "bans"}).output, "/bans/0/by"), "the admin program");
  EXPECT_TRUE(server.says("the admin program at 127.0.0.1: ban"));
}

TEST(ABackup, CarriesMutesRolesKnownPlayersAndResults) {
  const ScratchFolder data;
  const ScratchFolder home;
  const ScratchFolder restored;
  const Words kept{"--identity-dir", home.path("keys"), "--name", "Pupil"};
  {
    LiveServer server(data, {"--time-limit", "1", "--hold-start", "--bots", "0"});
    const auto guests = server.guests(3, kept);
    for (const char* command : {"mute Pupil 1", "promote Pupil 2", "start"})
      EXPECT_EQ(server.admin({command}).exit_code, 0);
    ASSERT_TRUE(server.says("Winner: "));
    server.type("stop\n");
    ASSERT_EQ(server.wait(), 0);
  }
  run_to_end({program("gridfire-server"), "backup", home.path("backup"), "--data-dir", data.path()});
  run_to_end({program("gridfire-server"), "restore", home.path("backup"), "--data-dir", restored.path()});

  const std::string results =
      run_to_end({program("gridfire-server"), "results", "--json", "--data-dir", restored.path()}).output;
  EXPECT_EQ(json_text_at(results, "/matches/0/mode"), "dm");
  EXPECT_THAT(json_text_at(results, "/matches/0/players/2/name"), HasSubstr("Pupil"));
  const LiveServer server(restored);
  ASSERT_EQ(server.admin({"lock"}).exit_code, 0);
  const auto guests = server.guests(3, kept);
  EXPECT_THAT(server.admin({"players"}).output,
              AllOf(testing::ContainsRegex("Pupil 1:[^\n]*muted"), testing::ContainsRegex("Pupil 2:[^\n]*moderator")));
  EXPECT_THAT(run_to_end(server.swarm(1, "30")), fails_saying("locked"));
}

TEST(ASleepingServer, SeesAnothersBanWithItsFirstCommand) {
  const ScratchFolder data;
  LiveServer sleeper(data);
  ASSERT_EQ(LiveServer(data).admin({"ban", "192.0.2.1"}).exit_code, 0);
  sleeper.type("unban 192.0.2.1\n");
  EXPECT_TRUE(sleeper.says("Lifted the ban on 192.0.2.1"));
}

}  // namespace
}  // namespace gridfire
