#include "server/db/backup.hpp"

#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

class Backups : public testing::Test {
 protected:
  Backups() { copy_released("server", data.path()); }

  ScratchFolder data;
  ScratchFolder elsewhere;
  std::string file = elsewhere.path("backup");
  std::string target = elsewhere.path("restored");
};

TEST_F(Backups, HoldAllThatARunningServerKeepsForTheirOwnerAlone) {
  const auto running = open_folder(data.path());
  data.write("maps/art/deep/tiles.png", std::string("\0\xff", 2));
  data.write("final.replay", "long");
  EXPECT_THAT(write_backup(data.path(), file).left_out, testing::ElementsAre("final.replay"));
  EXPECT_TRUE(is_owner_only(file));
  EXPECT_FALSE(restore_backup(file, target));
  for (const std::string name : {"key.toml", "admin-token", "maps/keep.csv", "maps/art/deep/tiles.png"}) {
    EXPECT_EQ(elsewhere.read("restored/" + name), data.read(name));
  }
  EXPECT_EQ(bans_in(target), bans_in(data.path()));
  EXPECT_EQ(saves_in(target), saves_in(data.path()));
}

TEST_F(Backups, OfAFolderThatHasNotBeenUpgradedLeaveItSo) {
  write_backup(data.path(), file);
  EXPECT_FALSE(file_exists(data.path("gridfire.db")));
  restore_backup(file, target);
  EXPECT_EQ(bans_in(target).size(), 4);
  EXPECT_EQ(saves_in(target).size(), 2);
}

TEST_F(Backups, ReplaceAnEarlierOneAndNoOtherFile) {
  write_backup(data.path(), file);
  EXPECT_EQ(refusal_of([&] { write_backup(data.path(), file); }), "accepted");
  EXPECT_THAT(refusal_of([&] { write_backup(data.path(), elsewhere.write("essay", "mine")); }),
              HasSubstr("not a backup"));
  EXPECT_EQ(elsewhere.read("essay"), "mine");
  EXPECT_THAT(refusal_of([&] { write_backup(data.path(), data.path("maps/b")); }), HasSubstr("another place"));
  EXPECT_THAT(refusal_of([&] { write_backup(target, file); }), HasSubstr("no server's data folder"));
}

TEST_F(Backups, OfAnotherServerAreNotReplaced) {
  write_backup(data.path(), file);
  const std::string before = elsewhere.read("backup");
  open_folder(target);
  EXPECT_THAT(refusal_of([&] { write_backup(target, file); }), HasSubstr("another key"));
  EXPECT_EQ(elsewhere.read("backup"), before);
  EXPECT_EQ(refusal_of([&] { write_backup(target, elsewhere.write("empty", "")); }), "accepted");
}

TEST_F(Backups, AreNotRestoredUnderARunningServer) {
  write_backup(data.path(), file);
  const auto running = open_folder(target);
  const std::string key = elsewhere.read("restored/key.toml");
  EXPECT_THAT(refusal_of([&] { restore_backup(file, target); }), HasSubstr("in use"));
  EXPECT_EQ(elsewhere.read("restored/key.toml"), key);
}

TEST_F(Backups, KeepWhatTheyReplace) {
  write_backup(data.path(), file);
  open_folder(target).database.add_rule({.subject = Address::v4({192, 0, 2, 1})});
  const std::string token = DataFolder(target).identity().admin_token;
  elsewhere.write("restored/notes.txt", "stay");
  const auto kept = restore_backup(file, target);
  ASSERT_TRUE(kept);
  EXPECT_EQ(DataFolder(*kept).identity().admin_token, token);
  EXPECT_THAT(bans_in(*kept), testing::ElementsAre("192.0.2.1|||0"));
  EXPECT_EQ(bans_in(target), bans_in(data.path()));
  EXPECT_EQ(elsewhere.read("restored/notes.txt"), "stay");
}

TEST_F(Backups, ThatAreDamagedChangeNothing) {
  write_backup(data.path(), file);
  open_folder(target);
  const std::string key = elsewhere.read("restored/key.toml");
  const std::string sound = elsewhere.read("backup");
  const std::string flipped = std::string(sound).replace(sound.find("203.0.113.7"), 1, "1");
  const std::string renamed = std::string(sound).replace(sound.find("maps/keep.csv"), 8, "maps/../");
  for (const std::string& bytes : {sound.substr(0, sound.size() / 2), flipped, renamed, std::string(2000, 't')}) {
    EXPECT_THAT(refusal_of([&] { restore_backup(elsewhere.write("backup", bytes), target); }), HasSubstr("is damaged"));
    EXPECT_EQ(elsewhere.read("restored/key.toml"), key);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(target), {}), has_locks_folder ? 4 : 3);
  }
}

}  // namespace
}  // namespace gridfire
