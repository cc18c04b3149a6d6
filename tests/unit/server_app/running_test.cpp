#include <gmock/gmock.h>

#include "server/app/tasks.hpp"
#include "server/runtime/game_setup.hpp"
#include "server/runtime/invitation.hpp"
#include "server/runtime/pacing.hpp"
#include "server/settings/setting_sources.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(GameSetup, TellsMapsOfOneNameApartAndReadsNoOtherFileForAnAdmin) {
  const ScratchFolder scratch;
  const std::string rotation = scratch.write("a/pit.txt", "00,03\n") + "," + scratch.write("b/pit.csv", "00,00,03\n");
  const ServerLog log(LogFormat::text);
  GameSetup setup(read_settings({{"rotation", rotation}, {"data-dir", scratch.path()}}, {}), 0, log);
  EXPECT_THAT(setup.host_settings().rotation, ElementsAre(MatchChoice{"pit"}, MatchChoice{"pit 2"}));
  const HostServices services = setup.services();
  EXPECT_EQ(services.load_map("pit", "").map->grid.width(), 2);
  EXPECT_EQ(services.load_map("pit 2", "").map->grid.width(), 3);
  EXPECT_THAT(refusal_of([&] { services.load_map(scratch.write("key.toml", "secret"), ""); }), HasSubstr("only files"));
}

std::vector<std::string> invites_of(const NamedValues& flags, const std::vector<std::string>& own_addresses,
                                    std::optional<std::uint16_t> page_port = {}) {
  std::vector<LocalNetwork> networks(own_addresses.size());
  std::ranges::transform(own_addresses, networks.begin(), [](auto& ip) { return LocalNetwork{*Address::parse(ip)}; });
  const ServerSettings settings = read_settings(flags, {});
  std::vector<std::string> lines;
  const ServerLog log([&](Severity, std::string_view, std::string_view text) { lines.emplace_back(text); });
  for (const Invitation& invitation : invitations_for(settings, {settings.bind, Key{}, page_port}, networks)) {
    log_invitation(invitation, page_port.has_value(), log);
  }
  return lines;
}

TEST(Invites, SayHowFarTheyCarry) {
  EXPECT_THAT(invites_of({}, {"2a00::5", "192.168.1.5"}),
              ElementsAre(StartsWith("Invite for your LAN: gridfire://192.168.1.5:7440/"),
                          StartsWith("Invite for the internet: gridfire://[2a00::5]:7440/")));
  EXPECT_THAT(invites_of({}, {}), ElementsAre(StartsWith("Invite for this machine only: gridfire://127.0.0.1:7440/")));
  EXPECT_THAT(invites_of({{"bind", "10.0.0.2"}}, {"192.168.1.5", "10.0.0.2"}), ElementsAre(HasSubstr("10.0.0.2:7440")));
}

TEST(Invites, UseThePublicAddressWithItsOwnPortOrTheServers) {
  EXPECT_THAT(invites_of({{"public-address", "game.example"}, {"port", "9"}}, {}),
              ElementsAre(StartsWith("Invite for the internet: gridfire://game.example:9/")));
  EXPECT_THAT(invites_of({{"public-address", "game.example:7440"}, {"port", "9"}}, {}),
              ElementsAre(HasSubstr("game.example:7440/")));
}

TEST(Links, FollowThePagesPortAndAProxy) {
  const std::string key = key_to_text({});
  EXPECT_EQ(invites_of({}, {"192.168.1.5"}, 7440).back(), "Link for your LAN: http://192.168.1.5:7440/#" + key);
  EXPECT_EQ(invites_of({}, {"192.168.1.5"}, 80).back(), "Link for your LAN: http://192.168.1.5:80/#" + key + ":7440");
  EXPECT_THAT(invites_of({{"public-address", "game.example:8000"}}, {}, 7440).back(),
              HasSubstr("http://game.example:8000/#" + key));
  EXPECT_EQ(invites_of({{"public-address", "https://game.example/play/"}, {"port", "9"}}, {}, 9).back(),
            "Link for the internet: https://game.example/play/#" + key + ":9");
}

TEST(TickSchedule, KeepsSixtyTicksASecondForADayHoweverLateEachIs) {
  const Instant start{};
  TickSchedule schedule(start);
  Duration skipped{};
  for (Ticks taken{}; taken < 24h; ++taken) skipped += schedule.take(schedule.due() + 3ms);
  EXPECT_EQ(schedule.due(), start + 24h);
  EXPECT_EQ(skipped, 0s);
}

TEST(TickSchedule, CatchesUpAfterAHiccupButLetsAStallGo) {
  TickSchedule schedule(Instant{});
  const auto ticks_due_at = [&](Instant time) {
    int count = 0;
    for (; schedule.due() <= time; ++count) schedule.take(time);
    return count;
  };
  EXPECT_EQ(ticks_due_at(Instant{110ms}), 7);
  EXPECT_EQ(ticks_due_at(Instant{5s}), 1);
}

TEST(Draining, WaitsForTheTickUnlessTheBufferIsTooSmallForTheCrowd) {
  constexpr int stock_buffer = 212992;
  EXPECT_GT(drain_interval(64, stock_buffer), Ticks(1));
  EXPECT_GT(drain_interval(2000, 4 << 20), Ticks(1));
  EXPECT_LT(drain_interval(1000, stock_buffer), 3ms);
  EXPECT_GE(drain_interval(1'000'000, stock_buffer), 1ms);
}

TEST(ASimulatedCampaign, EndsAtAWipeOnlyIfGamesAreCounted) {
  const ScratchFolder scratch;
  const auto report = [&](const std::optional<std::string>& games) {
    testing::internal::CaptureStdout();
    carry_out({.task = Invocation::Task::simulate,
               .flags = {{"mode", "campaign"},
                         {"bots", "1"},
                         {"enemies", "200"},
                         {"damage-scale", "100"},
                         {"data-dir", scratch.path()}},
               .json = true,
               .seconds = "60",
               .games = games},
              {});
    return testing::internal::GetCapturedStdout();
  };
  EXPECT_THAT(report("1"), HasSubstr("\"won\""));
  EXPECT_THAT(report(std::nullopt), testing::Not(HasSubstr("\"won\"")));
}

}  // namespace
}  // namespace gridfire
