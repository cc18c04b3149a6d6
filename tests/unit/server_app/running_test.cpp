#include <gmock/gmock.h>

#include <future>

#include "server/app/setting_sources.hpp"
#include "server/runtime/data_folder.hpp"
#include "server/runtime/game_setup.hpp"
#include "server/runtime/invitation.hpp"
#include "server/runtime/pacing.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(DataFolder, KeepsOneKeyAndTokenForItsOwnerAlone) {
  const ScratchFolder scratch;
  const DataFolder folder(scratch.path("new/data"));
  folder.prepare();
  const ServerIdentity first = folder.identity();
  folder.prepare();
  EXPECT_EQ(folder.identity().key.public_key, first.key.public_key);
  EXPECT_EQ(folder.identity().admin_token, first.admin_token);
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    EXPECT_EQ(file.status().permissions(), std::filesystem::perms(0600)) << file;
  }

  const DataFolder other(scratch.path("other"));
  other.prepare();
  EXPECT_NE(other.identity().admin_token, first.admin_token);
}

TEST(DataFolder, GivesServersThatStartTogetherOneIdentity) {
  const ScratchFolder scratch;
  const auto start = [&] {
    const DataFolder folder(scratch.path());
    folder.prepare();
    return std::pair(folder.identity().key.secret, folder.identity().admin_token);
  };
  auto other = std::async(std::launch::async, start);
  const auto own = start();
  EXPECT_EQ(other.get(), own);
}

TEST(DataFolder, NeverReplacesAKeyThatItCannotRead) {
  for (const std::string text : {"", "version = 1\nsecret = 'short'", "version = 2\nsecret = 'new kind'", "\x01\x02"}) {
    const ScratchFolder scratch;
    scratch.write("key.toml", text);
    const DataFolder folder(scratch.path());
    folder.prepare();
    EXPECT_THAT(refusal_of([&] { folder.check(); }), HasSubstr("key.toml"));
    EXPECT_EQ(scratch.read("key.toml"), text);
  }
}

TEST(DataFolder, GivesBackBansWhateverTheirNamesHold) {
  const ScratchFolder scratch;
  const DataFolder folder(scratch.path());
  const std::vector<Ban> bans{{Address::v4({192, 0, 2, 7}), "a\"'\\ ]] # \xc3\xa9", "", 99},
                              {*Address::parse("2001:db8::")}};
  folder.change_bans({}, bans);
  const auto fields = [](const Ban& ban) { return std::tuple(ban.address, ban.name, ban.until); };
  EXPECT_TRUE(std::ranges::equal(folder.bans(), bans, {}, fields, fields));
  folder.change_bans(bans, {});
  EXPECT_TRUE(folder.bans().empty());

  scratch.write("bans.toml", "version = 1\n[[ban]]\naddress = '192.0.2'\n");
  EXPECT_THAT(refusal_of([&] { folder.check(); }), HasSubstr("bans.toml:2: this ban's address"));
  scratch.write("bans.toml", "version = 1\n[[bans]]\naddress = '192.0.2.7'\n");
  EXPECT_THAT(refusal_of([&] { folder.check(); }), HasSubstr("no key 'bans', but there is 'ban'"));
  scratch.write("bans.toml", "version = 1\n[[ban]]\naddress = '192.0.2.7'\nuntill = 5\n");
  EXPECT_THAT(refusal_of([&] { folder.check(); }), HasSubstr("bans.toml:4: there is no key 'untill'"));
  scratch.write("bans.toml", "version = 1\n[[ban]]\naddress = '192.0.2.7'\nnote = 'rude'\nreason = 'spam'\n");
  EXPECT_EQ(folder.bans().size(), 1);
}

TEST(GameSetup, ContinuesASavedCampaignOnAMapOfTheHostsOwn) {
  const ScratchFolder scratch;
  const std::string map = scratch.write("second.csv", "00,00,00\n00,03,00\n");
  CampaignFile(scratch.path(), 0).store({map, {.came_from = "first"}});
  const ServerLog log(LogFormat::text);
  GameSetup setup(read_settings({{"continue", "true"}, {"data-dir", scratch.path()}}, {}), 0, log,
                  GameSetup::Purpose::hosting_for_game);
  EXPECT_EQ(setup.services().find_campaign(""), (CampaignSave{"second", "second", {.came_from = "first"}}));
  EXPECT_EQ(setup.maps().source_of("second"), map);
}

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

std::vector<std::string> invites_of(const NamedValues& flags, const std::vector<std::string>& own_addresses) {
  std::vector<LocalNetwork> networks(own_addresses.size());
  std::ranges::transform(own_addresses, networks.begin(), [](auto& ip) { return LocalNetwork{*Address::parse(ip)}; });
  const ServerSettings settings = read_settings(flags, {});
  std::vector<std::string> lines;
  for (const Invitation& invitation : invitations_for(settings, settings.bind, Key{}, networks)) {
    lines.push_back(describe(invitation));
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

}  // namespace
}  // namespace gridfire
