// What a real server keeps, through upgrades, kills and bad disks.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "common/core/random.hpp"
#include "server/db/backup.hpp"
#include "tests/e2e/server/live_server.hpp"
#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

/// See tests/support/faulty_disk.
Words on_faulty_disk(const ScratchFolder& folder, const std::string& fault) {
  return {"LD_PRELOAD=" FAULTY_DISK, "DISK_FOLDER=" + folder.path(), fault};
}

Words server_command(const ScratchFolder& data, const Words& words) {
  return joined(joined({program("gridfire-server")}, words), {"--data-dir", data.path()});
}

/// Runs `scene` once to count its changes to the disk. Then it runs it `kills` times, killing the process at each
/// change once and then at random ones. `scene` is given the fault, and returns the ended process's standard error.
void kill_at_random(int kills, const std::function<std::string(const std::string& fault)>& scene) {
  const int changes = std::stoi(text_after(scene("DISK_KILL_AT=0"), "disk changes: ", "\n"));
  ASSERT_GT(changes, 0);
  Random random{static_cast<std::uint64_t>(kills)};
  for (int kill = 1; kill <= std::max(kills, changes); ++kill) {
    const std::string fault = fmt::format("DISK_KILL_AT={}", kill <= changes ? kill : random.between(1, changes));
    SCOPED_TRACE(fault);
    ASSERT_THAT(scene(fault), Not(HasSubstr("disk changes")));
  }
}

void expect_no_drafts(const ScratchFolder& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    const std::string name = entry.path().filename().string();
    if (has_locks_folder && name == ".locks") continue;
    EXPECT_FALSE(name.starts_with('.')) << entry;
  }
}

class ReleasedFolder : public testing::Test {
 protected:
  ReleasedFolder() {
    copy_released("server", data.path());
    copy_released("server", upgraded.path());
    bans = bans_in(upgraded.path());
  }

  void expect_whole(const ScratchFolder& folder) const {
    EXPECT_EQ(bans_in(folder.path()), bans);
    EXPECT_THAT(saves_in(folder.path()), UnorderedElementsAre("7440.1 open marsh", "7500.1 open keep"));
    EXPECT_EQ(folder.read("key.toml"), upgraded.read("key.toml"));
    EXPECT_EQ(folder.read("maps/keep.csv"), upgraded.read("maps/keep.csv"));
    expect_no_drafts(folder);
  }

  static void copy_to(const ScratchFolder& from, const ScratchFolder& to) {
    std::filesystem::copy(from.path(), to.path(), std::filesystem::copy_options::recursive);
  }

  ScratchFolder data;
  ScratchFolder upgraded;
  Lines bans;
};

TEST_F(ReleasedFolder, GoesOnWithItsCampaignItsBansAndItsInvite) {
  const LiveServer server(data, {"--mode", "campaign"});
  EXPECT_EQ(server.status("map"), R"("marsh")");
  EXPECT_THAT(server.admin({"bans"}).output, AllOf(HasSubstr("Mallory 1"), HasSubstr("2001:db8:1:2::")));
  const std::string old_invite(text_of(read_file(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/invite.txt", 200)));
  const std::string invite = "gridfire://" + server.address() + "/" + text_after(old_invite, ":7440/", "\n");
  const TestProcess guest({program("gridfire-swarm"), invite, "--count", "1", "--seconds", "600"});
  EXPECT_TRUE(server.comes_to("players", "1"));
}

TEST_F(ReleasedFolder, KeepsItsSaveThroughEveryWayOfStartingACampaign) {
  for (const Words& flags : {Words{"--continue"}, {"--mode=campaign", "--map=landing"}, {"--rotation=campaign,dm"}}) {
    EXPECT_EQ(LiveServer(data, flags).status("map"), R"("marsh")");
  }
  EXPECT_EQ(LiveServer(data, {"--new-campaign"}).status("map"), R"("landing")");
  EXPECT_EQ(LiveServer(data, {"--mode=campaign", "--map=throne"}).status("map"), R"("throne")");
  EXPECT_THAT(LiveServer(data).admin({"mode", "campaign"}).output, HasSubstr("marsh"));
  expect_whole(data);
}

TEST_F(ReleasedFolder, GoesBackToASaveThatANewCampaignReplaced) {
  {
    const LiveServer server(data, {"--new-campaign"});
    const auto player = server.guests(1);
    ASSERT_TRUE(eventually([&] { return saves_in(data.path()).front() == "7440.1 open landing"; }));
  }
  const std::string list = run_to_end(server_command(data, {"saves"})).output;
  const std::size_t line = list.find(": replaced, on marsh");
  ASSERT_NE(line, std::string::npos) << list;
  EXPECT_EQ(run_to_end(server_command(data, {"saves", "--use", list.substr(line - 1, 1)})).exit_code, 0);
  EXPECT_EQ(LiveServer(data, {"--mode=campaign"}).status("map"), R"("marsh")");
}

TEST_F(ReleasedFolder, GoesBackToNoSaveThatARunningServerWouldWriteOver) {
  const LiveServer server(data, {"--mode=campaign"});
  const std::vector<SaveRecord> saves = DataFolder(data.path()).saves();
  const auto played = std::ranges::find(saves, SaveSlot{7440, 1}, &SaveRecord::slot);
  ASSERT_NE(played, saves.end());
  EXPECT_THAT(run_to_end(server_command(data, {"saves", "--use", std::to_string(played->id)})).errors,
              HasSubstr("stop it, and try again"));
}

TEST_F(ReleasedFolder, IsCheckedForASaveWhoseMapIsGone) {
  const auto warnings = [&] { return run_to_end(server_command(data, {"--check-config"})).errors; };
  EXPECT_EQ(warnings(), "");
  std::filesystem::remove(data.path("maps/keep.csv"));
  EXPECT_THAT(warnings(), HasSubstr("A saved campaign cannot go on"));
}

TEST_F(ReleasedFolder, LosesAndDoublesNothingWhenTheImportIsKilled) {
  kill_at_random(80, [&](const std::string& fault) {
    const ScratchFolder folder;
    copy_to(data, folder);
    const Finished run = run_to_end(server_command(folder, {"--managed", "--bind=127.0.0.1", "--port=0"}),
                                    on_faulty_disk(folder, fault));
    expect_whole(folder);
    EXPECT_FALSE(file_exists(folder.path("bans.toml")) || file_exists(folder.path("bans.toml.imported-2")));
    return run.errors;
  });
}

TEST_F(ReleasedFolder, LosesAndDoublesNothingWhenASaveIsKilled) {
  kill_at_random(60, [&](const std::string& fault) {
    const ScratchFolder folder;
    copy_to(upgraded, folder);
    TestProcess server(server_command(folder, {"--new-campaign", "--bind=127.0.0.1", "--port=0"}),
                       on_faulty_disk(folder, fault));
    if (server.says("gridfire://")) {
      const TestProcess player(
          {program("gridfire-swarm"), text_after(server.errors(), "gridfire://", "/"), "--count", "1"});
      EXPECT_TRUE(eventually([&] { return !server.running() || DataFolder(folder.path()).saves().size() > 2; }));
      server.signal(SIGTERM);
    }
    server.wait();
    EXPECT_THAT(saves_in(folder.path()),
                AnyOf(UnorderedElementsAre("7440.1 open marsh", "7500.1 open keep"),
                      UnorderedElementsAre("7440.1 open landing", "7440.1 replaced marsh", "7500.1 open keep")));
    EXPECT_EQ(bans_in(folder.path()), bans);
    expect_no_drafts(folder);
    return server.errors();
  });
}

TEST_F(ReleasedFolder, LeavesAWholeBackupWhenTheNextIsKilled) {
  const ScratchFolder backups;
  const Words back_up = server_command(upgraded, {"backup", backups.path("nightly")});
  kill_at_random(60, [&](const std::string& fault) {
    const Finished run = run_to_end(back_up, on_faulty_disk(backups, fault));
    const ScratchFolder folder;
    restore_backup(backups.path("nightly"), folder.path());
    expect_whole(folder);
    return run.errors;
  });
  EXPECT_EQ(run_to_end(back_up).exit_code, 0);
  expect_no_drafts(backups);
  expect_whole(upgraded);
}

TEST_F(ReleasedFolder, IsRestoredWholeOrNotAtAllWhenThatIsKilled) {
  const ScratchFolder backups;
  ASSERT_EQ(run_to_end(server_command(upgraded, {"backup", backups.path("nightly")})).exit_code, 0);
  const ScratchFolder other;
  open_folder(other.path());
  kill_at_random(1, [&](const std::string& fault) {
    const ScratchFolder folder;
    copy_to(other, folder);
    const Finished run =
        run_to_end(server_command(folder, {"restore", backups.path("nightly")}), on_faulty_disk(folder, fault));
    if (bans_in(folder.path()).empty()) {
      EXPECT_EQ(folder.read("key.toml"), other.read("key.toml"));
      expect_no_drafts(folder);
    } else {
      expect_whole(folder);
    }
    return run.errors;
  });
}

TEST_F(ReleasedFolder, IsLeftAsItIsOnAFullDisk) {
  const std::string old_bans = data.read("bans.toml");
  const Finished run = run_to_end(server_command(data, {"--managed", "--bind=127.0.0.1", "--port=0"}),
                                  on_faulty_disk(data, "DISK_FULL_WHILE=/"));
  EXPECT_NE(run.exit_code, 0);
  EXPECT_THAT(run.errors, AllOf(HasSubstr("gridfire.db"), HasSubstr("free some space")));
  EXPECT_EQ(data.read("bans.toml"), old_bans);
  expect_whole(data);
}

TEST_F(ReleasedFolder, IsLeftAsItIsIfItOrItsDatabaseIsReadOnly) {
  using std::filesystem::perms;
  // Root may write anything, unless it gives up that right.
  const Words launcher = geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override"} : Words{};
  const std::string before = upgraded.read("gridfire.db");
  for (const std::string& path : {upgraded.path(), upgraded.path("gridfire.db")}) {
    permissions(std::filesystem::path(path), perms::owner_read | perms::owner_exec);
    const Finished run =
        run_to_end(joined(launcher, server_command(upgraded, {"--managed", "--bind=127.0.0.1", "--port=0"})));
    permissions(std::filesystem::path(path), perms::owner_all);
    EXPECT_NE(run.exit_code, 0);
    EXPECT_THAT(run.errors, AllOf(HasSubstr(path), HasSubstr("writable")));
    EXPECT_EQ(upgraded.read("gridfire.db"), before);
  }
}

TEST(Storage, HoldsABanThroughAFullDiskAndStoresItWhenThereIsRoom) {
  const ScratchFolder data;
  const ScratchFolder switches;
  LiveServer server(data, {}, on_faulty_disk(data, "DISK_FULL_WHILE=" + switches.path("full")));
  const std::string before = data.read("gridfire.db");
  switches.write("full", "");
  EXPECT_THAT(server.admin({"ban", "192.0.2.1"}).output,
              AllOf(HasSubstr("disk is full"), HasSubstr("Free some space")));
  EXPECT_THAT(server.admin({"bans"}).output, HasSubstr("192.0.2.1"));
  EXPECT_EQ(data.read("gridfire.db"), before);
  std::filesystem::remove(switches.path("full"));
  EXPECT_TRUE(server.says("The database works again"));
  EXPECT_THAT(bans_in(data.path()), ElementsAre("192.0.2.1|||0"));
}

TEST(Storage, MakesAServerFailThatStopsWithChangesWhichAFullDiskRefuses) {
  const ScratchFolder data;
  const ScratchFolder switches;
  LiveServer server(data, {}, on_faulty_disk(data, "DISK_FULL_WHILE=" + switches.path("full")));
  switches.write("full", "");
  EXPECT_THAT(server.admin({"ban", "192.0.2.1"}).output, HasSubstr("not stored yet"));
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 1);
  EXPECT_THAT(text_after(server.errors(), "are lost", "\n"), HasSubstr("disk is full"));
}

TEST(Storage, KeepsTheMatchGoingWhileTheDiskHangsAndFinishesItsWritesBeforeItStops) {
  const ScratchFolder data;
  const ScratchFolder switches;
  LiveServer server(data, {}, on_faulty_disk(data, "DISK_HANG_WHILE=" + switches.path("hang")));
  switches.write("hang", "");
  server.type("ban 192.0.2.1\n");
  ASSERT_TRUE(server.says("disk hangs"));
  server.type("ban 192.0.2.2\n");
  const Finished players = run_to_end(server.swarm(1, "1"));
  EXPECT_EQ(players.exit_code, 0) << players.errors;
  server.signal(SIGTERM);
  ASSERT_TRUE(server.says("has stopped"));
  std::filesystem::remove(switches.path("hang"));
  EXPECT_EQ(server.wait(), 0);
  EXPECT_THAT(bans_in(data.path()), ElementsAre("192.0.2.1|||0", "192.0.2.2|||0"));
}

TEST(Storage, IsSharedLiveByServersInOneFolder) {
  const ScratchFolder data;
  const LiveServer first(data);
  const LiveServer second(data);
  const auto player = second.guests(1);
  EXPECT_EQ(second.admin({"ban", "192.0.2.2"}).exit_code, 0);
  EXPECT_EQ(first.admin({"ban", "127.0.0.1"}).exit_code, 0);
  EXPECT_TRUE(second.comes_to("players", "0"));
  EXPECT_EQ(second.admin({"unban", "127.0.0.1"}).exit_code, 0);
  EXPECT_TRUE(eventually([&] {
    const std::string list = first.admin({"bans"}).output;
    return list.find("192.0.2.2") != list.npos && list.find("127.0.0.1 until") == list.npos;
  }));
}

}  // namespace
}  // namespace gridfire
