#include "common/io/udp_socket.hpp"
#include "tests/e2e/window/loopback.hpp"
#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::ptrdiff_t open_sockets() {
  std::error_code closed;
  return std::ranges::count_if(std::filesystem::directory_iterator("/proc/self/fd"), [&](const auto& entry) {
    return std::filesystem::read_symlink(entry, closed).string().starts_with("socket:");
  });
}

class OwnServers : public testing::Test {
 protected:
  /// Gives the player a campaign that release 0.1.0 saved on the map "marsh".
  void add_old_save() {
    std::filesystem::create_directories(folder);
    copy_released("server", folder);
  }
  std::string map_name() { return std::string(player.hud_state().map_name); }
  /// Moves, since a campaign is saved only once a person has played it.
  bool plays_a_little() {
    player.input.heading = straight_up;
    const Tick end = player.frame.tick + Ticks(30);
    return player.until([&] { return player.frame.tick > end; });
  }
  bool becomes_paused(bool paused) {
    return player.until([&] { return player.hud_state().match_state.paused == paused; });
  }

  PrivateNetwork network;
  HeadlessClient player;
  std::string folder = player.home.path("XDG_DATA_HOME/gridfire/server");
};

TEST_F(OwnServers, PlayStartsAHordeWithBotsAndOpensNoSocket) {
  const std::ptrdiff_t sockets = open_sockets();
  player.connect(Launch{});
  ASSERT_TRUE(player.gets_in());
  EXPECT_TRUE(player.until([&] { return player.hud_state().scoreboard.total == 3; }));
  EXPECT_EQ(player.hud_state().match_state.match.mode, ModeKind::horde);
  EXPECT_EQ(open_sockets(), sockets);
}

TEST_F(OwnServers, ASecondPauseDoesNotResumeAndThePlayerIsTheAdmin) {
  player.connect(Launch{});
  ASSERT_TRUE(player.gets_in());
  for (int pauses = 0; pauses < 2; ++pauses) player.current().own_server()->set_paused(true);
  EXPECT_TRUE(becomes_paused(true));
  player.current().own_server()->set_paused(false);
  EXPECT_TRUE(becomes_paused(false));
  player.current().session()->say("/pause", false);
  EXPECT_TRUE(becomes_paused(true));
}

TEST_F(OwnServers, AStartThatWaitsForItsFolderHoldsUpNeitherFramesNorCancel) {
  std::filesystem::create_directories(folder);
  FolderLocks(folder).exclusively([&] {
    player.connect(Launch{});
    int frames = 0;
    EXPECT_TRUE(player.until([&] { return ++frames > 20; }));
    EXPECT_EQ(player.current().waiting().heading, "Starting");
    player.connect(Launch{.mode = ModeKind::ctf});
  });
  ASSERT_TRUE(player.gets_in());
  EXPECT_TRUE(player.until([&] { return player.hud_state().match_state.match.mode == ModeKind::ctf; }));
}

TEST_F(OwnServers, AMapIsReloadedWhenSavedAndABrokenSaveIsReported) {
  const auto save = [&](std::string_view row) {
    return player.home.write("mine.csv", fmt::format("{0}\n{0}\n{0}\n", row));
  };
  player.connect(Launch{.mode = ModeKind::dm, .map = save("00,00,00"), .bots = std::nullopt, .trial = true});
  ASSERT_TRUE(player.gets_in());
  save("00,00,00,77");
  ASSERT_TRUE(player.hears("", "cell D1"));
  save("00,00,00,00,00");
  const auto width = [&] {
    return player.current().session()->stage() == Stage::playing && player.frame.map != nullptr
               ? player.frame.map->grid.width()
               : 0;
  };
  EXPECT_TRUE(player.until([&] { return width() == 5; }));
}

TEST_F(OwnServers, AMapThatCannotBeReadIsNamed) {
  player.connect(Launch{.map = player.home.path("missing.csv")});
  ASSERT_FALSE(player.gets_in());
  EXPECT_EQ(player.error().heading, "Could not start");
  EXPECT_THAT(player.error().text, HasSubstr("missing.csv"));
}

TEST_F(OwnServers, TheMenuLearnsOfAnOldSaveAndOfOwnMapsAndWritesNothing) {
  EXPECT_FALSE(player.leave_for_menu().campaign_saved);
  EXPECT_FALSE(std::filesystem::exists(folder));
  add_old_save();
  const LocalContent content = player.leave_for_menu();
  EXPECT_TRUE(content.campaign_saved);
  EXPECT_THAT(content.maps[static_cast<std::size_t>(ModeKind::ctf)], testing::IsSupersetOf({"crossing", "keep"}));
  EXPECT_FALSE(std::filesystem::exists(folder + "/gridfire.db"));
}

TEST_F(OwnServers, AnotherPortsCampaignIsNotOffered) {
  add_old_save();
  std::filesystem::remove(folder + "/campaign.toml");
  EXPECT_FALSE(player.leave_for_menu().campaign_saved);
}

TEST_F(OwnServers, ACampaignIsOfferedAsSoonAsItIsLeft) {
  player.connect(Launch{.mode = ModeKind::campaign});
  ASSERT_TRUE(player.gets_in() && plays_a_little());
  EXPECT_TRUE(player.leave_for_menu().campaign_saved);
}

TEST_F(OwnServers, ACampaignGoesOnUnlessANewOneIsAskedForAndARetryNeverBeginsAgain) {
  add_old_save();
  player.connect(Launch{.mode = ModeKind::campaign});
  ASSERT_TRUE(player.gets_in());
  EXPECT_EQ(map_name(), "marsh");

  player.connect(Launch{.mode = ModeKind::campaign, .new_campaign = true});
  ASSERT_TRUE(player.gets_in() && plays_a_little());
  EXPECT_EQ(map_name(), "landing");
  player.current().session()->leave(now());
  ASSERT_FALSE(player.until([] { return false; }));
  EXPECT_FALSE(std::get<Launch>(player.current().remedied().where).new_campaign);
  player.leave_for_menu();
  EXPECT_THAT(saves_in(folder), Contains(testing::AllOf(testing::StartsWith("7440."), testing::EndsWith("marsh"))));
}

TEST_F(OwnServers, TryingOutAMapNeitherGoesOnFromASaveNorWritesOne) {
  add_old_save();
  const Lines saves = saves_in(folder);
  player.connect(Launch{.mode = ModeKind::campaign, .map = "landing", .trial = true});
  ASSERT_TRUE(player.gets_in() && plays_a_little());
  EXPECT_EQ(map_name(), "landing");
  player.leave_for_menu();
  EXPECT_EQ(saves_in(folder), saves);
}

TEST_F(OwnServers, HostingPassesOverAPortInUseAndGetsItsOwnAgainAtOnce) {
  if (!network.entered()) GTEST_SKIP() << "It takes root's rights to make a network whose ports are known.";
  const UdpSocket other({.bind = {.port = default_port}});
  for (int match = 0; match < 2; ++match) {
    player.connect(Launch{.hosted = true});
    ASSERT_TRUE(player.gets_in());
    EXPECT_EQ(Invite::parse(player.current().own_server()->invite).port, default_port + 1);
  }
}

TEST_F(OwnServers, AGuestPlaysOnWhileTheHostsWindowStandsStillAndLearnsWhenItCloses) {
  if (!network.entered()) GTEST_SKIP() << "It takes root's rights to make a network that nobody else is on.";
  player.connect(Launch{.mode = ModeKind::dm, .hosted = true, .password = "sesame"});
  ASSERT_TRUE(player.gets_in());
  HeadlessClient guest;
  guest.connect(Invite::parse(player.current().own_server()->invite));
  ASSERT_TRUE(guest.gets_in());
  const Tick end = guest.frame.tick + Ticks(30);
  EXPECT_TRUE(guest.until([&] { return guest.frame.tick > end; }));

  player.leave_for_menu();
  ASSERT_FALSE(guest.until([] { return false; }));
  EXPECT_THAT(guest.error().text, HasSubstr("shut down"));
}

}  // namespace
}  // namespace gridfire
