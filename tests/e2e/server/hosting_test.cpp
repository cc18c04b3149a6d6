#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <thread>

#include "common/io/udp_socket.hpp"
#include "common/net/status_query.hpp"
#include "tests/e2e/server/live_server.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// For a server that is expected not to start.
Finished attempt(const ScratchFolder& data, const Words& flags) {
  return run_to_end(
      joined({program("gridfire-server"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", data.path()}, flags));
}

/// In hundredths of a second.
long processor_time_of(int process) {
  std::ifstream file("/proc/" + std::to_string(process) + "/stat");
  const Words fields(std::istream_iterator<std::string>(file), {});
  return std::stol(fields.at(13)) + std::stol(fields.at(14));
}

TEST(Server, HostsAMatchWithNoFlagsAtAll) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "It would listen on the real network. Run as root to get a private one.";
  TestProcess server({program("gridfire-server")});
  ASSERT_TRUE(server.says("Invite for"));
  EXPECT_THAT(server.errors(), AllOf(HasSubstr("open to anyone"), HasSubstr("7440/udp")));
  EXPECT_THAT(run_to_end({program("gridfire-server"), "status", "127.0.0.1", "--json"}).output,
              HasSubstr(R"("mode":"dm","players":0,"bots":6,"max_players":32,"enemies":0)"));
  server.signal(SIGINT);
  EXPECT_EQ(server.wait(), 0);
}

TEST(Server, IsPlayedOnByItsInvite) {
  const ScratchFolder data;
  LiveServer server(data, {"--mode", "horde", "--name", "Friday \"night\""});
  const std::string invite = "gridfire://" + text_after(server.errors(), "gridfire://", "\n");
  TestProcess swarm({program("gridfire-swarm"), invite, "--count", "6", "--seconds", "600", "--json"});
  ASSERT_TRUE(server.comes_to("players", "6"));
  EXPECT_EQ(server.status("name"), R"("Friday \"night\"")");
  EXPECT_TRUE(eventually([&] { return server.status("enemies") != "0"; }));
  swarm.signal(SIGINT);
  EXPECT_EQ(swarm.wait(), 0) << swarm.errors();
  EXPECT_EQ(json_value(swarm.output(), "joined"), "6");
  EXPECT_EQ(json_value(swarm.output(), "decode_errors"), "0");
  EXPECT_TRUE(server.comes_to("players", "0"));
}

TEST(Server, TellsAWrongPasswordFromAFullHouseAndLogsNoSecret) {
  const ScratchFolder data;
  LiveServer server(data, {"--max-players", "1", "--password-file", data.write("secret", "hunter2\n")});
  EXPECT_THAT(run_to_end(server.swarm(1, "30", {"--password", "hunter3"})), fails_saying("password is wrong"));
  const auto guest = server.guests(1, {"--password", "hunter2"});
  EXPECT_THAT(run_to_end(server.swarm(1, "30", {"--password", "hunter2"})), fails_saying("server is full"));
  EXPECT_THAT(server.admin({"players"}).output, HasSubstr("1 of 1 players"));
  EXPECT_THAT(server.errors(), AllOf(Not(HasSubstr("hunter")), Not(HasSubstr(data.read("admin-token").substr(0, 20)))));
}

TEST(Server, IsReportedAbsentWhereNothingAnswers) {
  const UdpSocket silent({.bind = Address::loopback()});
  const std::string address = silent.local_address().to_string();
  TestProcess swarm({program("gridfire-swarm"), address, "--count", "1", "--seconds", "30"});
  const Finished status = run_to_end({program("gridfire-server"), "status", address, "--json"});
  EXPECT_THAT(status, fails_saying("no server answers at " + address));
  EXPECT_EQ(status.output, "");
  EXPECT_EQ(swarm.wait(), 1);
  EXPECT_THAT(swarm.errors(), HasSubstr("answer"));
}

TEST(Server, DoesNotStartOnABrokenMapAnywhereInItsRotation) {
  const ScratchFolder data;
  const std::string map = data.write("broken.csv", "00,00,00\n00,00,7x\n");
  const std::string place = "broken.csv:2:";
  EXPECT_THAT(attempt(data, {"--map", map, "--record", data.path("a.replay")}), fails_saying(place));
  EXPECT_FALSE(std::filesystem::exists(data.path("a.replay")));
  EXPECT_THAT(attempt(data, {"--rotation", "dm,ctf:" + map}), fails_saying(place));
  EXPECT_THAT(attempt(data, {"--check-config", "--map", map}), fails_saying(place));
}

TEST(Server, SaysPlainlyThatItsPortIsTakenOrItsFolderUnwritable) {
  const ScratchFolder data;
  const UdpSocket rival({.bind = Address::loopback()});
  const std::string port = std::to_string(rival.local_address().port);
  EXPECT_THAT(attempt(data, {"--port", port}), fails_saying("port " + port + " is in use"));
  EXPECT_THAT(attempt(data, {"--data-dir", data.write("file", "") + "/data"}), fails_saying("--data-dir"));
}

TEST(Server, ChecksItsSettingsWithoutWritingAnything) {
  const ScratchFolder data;
  const Finished check = attempt(data, {"--check-config", "--bots", "3"});
  EXPECT_EQ(check.exit_code, 0);
  EXPECT_THAT(check.output, HasSubstr("bots = 3 (--bots)"));
  EXPECT_EQ(attempt(data, {"--check-config", "--data-dir", data.path("not/yet")}).exit_code, 0);
  EXPECT_TRUE(std::filesystem::is_empty(data.path()));
  EXPECT_THAT(attempt(data, {"--check-config", "--data-dir", data.write("file", "") + "/data"}),
              fails_saying("writable"));
}

TEST(Server, LogsNothingButJsonWhenItCannotLookForARouter) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "Only root can make a network.";
  TestProcess server({program("gridfire-server"), "--upnp", "--log-format", "json"});
  ASSERT_TRUE(server.says("UPnP failed"));
  std::istringstream log(server.errors());
  for (std::string line; std::getline(log, line);) EXPECT_THAT(line, testing::StartsWith("{"));
}

TEST(Server, AsProcessOneTellsItsPlayersAndFinishesItsReplayWhenTerminated) {
  const bool can_be_first = run_to_end({"unshare", "--pid", "--fork", "true"}).exit_code == 0;
  if (!can_be_first) GTEST_SKIP() << "Only root can start a process 1.";
  const ScratchFolder data;
  LiveServer server(data, {"--record", data.path("match.replay")}, {},
                    {"unshare", "--pid", "--fork", "--mount-proc", "--kill-child"});
  const auto guests = server.guests(2);
  const std::string launcher = std::to_string(server.id());
  int process_one = 0;
  ASSERT_TRUE(std::ifstream("/proc/" + launcher + "/task/" + launcher + "/children") >> process_one);
  kill(process_one, SIGTERM);

  EXPECT_EQ(server.wait(), 0) << server.errors();
  EXPECT_TRUE(guests->says("server was shut down"));
  const Finished replay = run_to_end({program("gridfire-server"), "replay", data.path("match.replay"), "--json"});
  EXPECT_EQ(json_value(replay.output, "cut_short"), "false") << replay.errors;
  EXPECT_NE(json_value(replay.output, "ticks"), "0");
}

TEST(Server, StaysUpAndIdleWithoutAStandardInput) {
  for (const std::string input : {"</dev/null", "<&-", "</dev/zero"}) {
    const ScratchFolder data;
    LiveServer server(data, {}, {}, {"sh", "-c", "exec \"$@\" " + input, "-"});
    ASSERT_EQ(server.status("bots"), "6");
    const long before = processor_time_of(server.id());
    std::this_thread::sleep_for(300ms);
    EXPECT_LE(processor_time_of(server.id()) - before, 2) << input;
    EXPECT_TRUE(server.running()) << input;
  }
}

TEST(Server, IsFoundOnTheLanWhenBoundToOneAddress) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "It would broadcast on the real network. Run as root to get a private one.";
  const std::string lan =
      "ip link add lan0 type veth peer name lan1 && ip address add 10.74.0.2/24 dev lan0 && "
      "ip link set lan0 up && ip link set lan1 up";
  ASSERT_EQ(run_to_end({"sh", "-c", lan}).exit_code, 0);
  const ScratchFolder data;
  const LiveServer server(data, {"--bind", "10.74.0.2", "--port", "7440"});
  EXPECT_THAT(server.errors(), HasSubstr("Invite for your LAN: gridfire://10.74.0.2:7440/"));

  UdpSocket seeker({.send_broadcasts = true});
  std::string found;
  EXPECT_TRUE(eventually([&] {
    seeker.send({Address::v4({10, 74, 0, 255}, 7440)}, status_query(1));
    seeker.drain([&](const Route& route, ByteView datagram) {
      if (read_status_answer(datagram)) found = route.remote.to_string();
    });
    return !found.empty();
  }));
  EXPECT_EQ(found, "10.74.0.2:7440");
}

TEST(Server, KeepsItsKeyItsBansAndItsReplayThroughAKill) {
  const ScratchFolder data;
  LiveServer first(data, {"--record", data.path("cut.replay")});
  const auto guests = first.guests(2, {"--name", "Pest"});
  const Words verify{program("gridfire-server"), "replay", data.path("cut.replay"), "--json"};
  ASSERT_TRUE(
      eventually([&] { return std::strtol(json_value(run_to_end(verify).output, "ticks").c_str(), nullptr, 10) > 0; }));
  EXPECT_THAT(first.admin({"ban", "Pest", "1", "2h"}).output, HasSubstr("Banned Pest 1"));
  first.signal(SIGKILL);
  first.wait();
  EXPECT_EQ(run_to_end(verify).exit_code, 0);

  const LiveServer second(data);
  EXPECT_EQ(text_after(second.errors(), "://" + second.address(), "\n"),
            text_after(first.errors(), "://" + first.address(), "\n"));
  EXPECT_THAT(run_to_end(second.swarm(1, "30")), fails_saying("banned"));
  EXPECT_EQ(second.admin({"unban", "127.0.0.1"}).exit_code, 0);
  EXPECT_TRUE(second.guests(1)->running());
}

TEST(Server, ObeysItsConsoleAndOnlyItsOwnToken) {
  const ScratchFolder data;
  LiveServer server(data);
  server.type("mode ctf\r\nmoed dm\n");
  EXPECT_TRUE(server.says("Did you mean mode?"));
  EXPECT_EQ(server.status("mode"), R"("ctf")");

  data.write("admin-token", "not the token that it read");
  EXPECT_THAT(server.admin({"mode", "dm"}), fails_saying("token is wrong"));
  EXPECT_THAT(run_to_end({program("gridfire-server"), "status", "--data-dir", data.path()}).output,
              HasSubstr("mode: ctf"));
}

TEST(Server, PlaysOnAfterAStall) {
  const ScratchFolder data;
  LiveServer server(data);
  const auto guest = server.guests(1);
  server.signal(SIGSTOP);
  std::this_thread::sleep_for(500ms);
  server.signal(SIGCONT);
  EXPECT_TRUE(server.says("skipped that time"));
  EXPECT_EQ(server.status("players"), "1");
}

/// Stands for a full disk. The limit would cut the log's file short too, so the log goes through a pipe.
Words with_files_up_to(const std::string& kibibytes) {
  return {"bash", "-c", "exec 2> >(cat >&2); ulimit -f " + kibibytes + "; exec \"$@\"", "-"};
}

TEST(Server, PlaysOnWhenItsReplayCannotGrow) {
  const ScratchFolder data;
  std::ignore = LiveServer(data);
  LiveServer server(data, {"--record", data.path("full.replay")}, {}, with_files_up_to("1"));
  const auto guest = server.guests(1);
  EXPECT_TRUE(server.says("The replay ends here"));
  EXPECT_EQ(server.status("players"), "1");
}

TEST(Server, StartsAgainWhenNoFileCanGrow) {
  const ScratchFolder data;
  std::ignore = LiveServer(data);
  LiveServer server(data, {"--record", data.path()}, {}, with_files_up_to("0"));
  EXPECT_TRUE(server.says("address.toml"));
  const auto guest = server.guests(1);
  EXPECT_EQ(server.status("players"), "1");
}

TEST(Server, LoadsAWatchedMapWhenItIsSavedAndKeepsTheOldOneIfThatBreaksIt) {
  const ScratchFolder data;
  const std::string ground = "00,00,00,00\n00,03,00,00\n";
  LiveServer server(data, {"--watch", "--map", data.write("yard.csv", ground), "--bots", "0"});
  data.write("yard.csv", ground + "00,zz,00,00\n");
  EXPECT_TRUE(server.says("yard.csv:3:"));
  EXPECT_EQ(server.status("map"), R"("yard")");
  const std::size_t seen = server.errors().size();
  data.write("yard.csv", ground + ground);
  EXPECT_TRUE(eventually([&] { return server.errors().find("dm on yard", seen) != std::string::npos; }));
}

TEST(ManagedServer, ReportsToItsParentAndStopsWithIt) {
  const ScratchFolder data;
  LiveServer server(data, {"--managed"}, {"GRIDFIRE_PASSWORD=hunter2"});
  ASSERT_TRUE(server.says(R"({"event":"ready")"));
  EXPECT_THAT(json_value(server.output(), "local_invite"), AllOf(HasSubstr(server.address()), HasSubstr("hunter2")));
  server.close_input();
  EXPECT_EQ(server.wait(), 0);
  EXPECT_THAT(attempt(data, {"--managed", "--mode", "chess"}).output, HasSubstr(R"({"event":"failed","message":)"));
}

TEST(Simulation, GivesTheSameHashForTheSameSeed) {
  const auto hash_for = [](const std::string& seed) {
    const Finished run =
        run_to_end({program("gridfire-server"), "simulate", "--seed", seed, "--seconds", "5", "--json"});
    EXPECT_EQ(json_value(run.output, "ticks"), "300") << run.errors;
    return json_value(run.output, "state_hash");
  };
  const std::string hash = hash_for("1");
  EXPECT_EQ(hash_for("1"), hash);
  EXPECT_NE(hash_for("2"), hash);
}

}  // namespace
}  // namespace gridfire
