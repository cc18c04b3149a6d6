#include <future>

#include "server/db/results.hpp"
#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

const Lines released_bans{"10.9.0.20|Mallory 1||0", "198.51.100.9|||2114268317", "2001:db8:1:2::|||0",
                          "203.0.113.7|||0"};

std::string old_save(const std::string& map) {
  return fmt::format("version = 1\nmap = '{}'\nprogress = 'gridfire-campaign 1 end'", map);
}

TEST(DataFolder, KeepsOneKeyAndTokenForItsOwnerAlone) {
  const ScratchFolder scratch;
  const DataFolder folder(scratch.path("new/data"));
  open_folder(folder.path());
  const ServerIdentity first = folder.identity();
  open_folder(folder.path());
  EXPECT_EQ(folder.identity().key.public_key, first.key.public_key);
  EXPECT_EQ(folder.identity().admin_token, first.admin_token);
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    EXPECT_TRUE(is_owner_only(file)) << file;
  }
  open_folder(scratch.path("other"));
  EXPECT_NE(DataFolder(scratch.path("other")).identity().admin_token, first.admin_token);
}

TEST(DataFolder, GivesServersThatStartTogetherOneIdentityAndOneImport) {
  const ScratchFolder scratch;
  scratch.write("campaign.toml", old_save("marsh"));
  const auto start = [&] {
    open_folder(scratch.path());
    const ServerIdentity identity = DataFolder(scratch.path()).identity();
    return std::pair(identity.key.secret, identity.admin_token);
  };
  auto other = std::async(std::launch::async, start);
  const auto own = start();
  EXPECT_EQ(other.get(), own);
  EXPECT_THAT(saves_in(scratch.path()), ElementsAre("7440.1 open marsh"));
}

TEST(DataFolder, NeverReplacesAKeyThatItCannotRead) {
  for (const std::string text : {"", "version = 1\nsecret = 'short'", "version = 2\nsecret = 'new kind'", "\x01\x02"}) {
    const ScratchFolder scratch;
    scratch.write("key.toml", text);
    EXPECT_THAT(refusal_of([&] { open_folder(scratch.path()); }), HasSubstr("key.toml"));
    EXPECT_EQ(scratch.read("key.toml"), text);
  }
}

TEST(DataFolder, NamesADamagedDatabaseAndItsCureAndLeavesItAsItIs) {
  const ScratchFolder scratch;
  copy_released("server", scratch.path());
  open_folder(scratch.path());
  const std::string sound = scratch.read("gridfire.db");
  const std::string page_of_junk = std::string(sound).replace(4096, 4096, 4096, 'x');
  for (const std::string& bytes : {std::string(), std::string(5000, 'x'), sound.substr(0, 6000), page_of_junk}) {
    scratch.write("gridfire.db", bytes);
    const auto named = AllOf(HasSubstr("gridfire.db is damaged"), HasSubstr("restore"));
    EXPECT_THAT(refusal_of([&] { DataFolder(scratch.path()).check(no_log); }), named);
    EXPECT_THAT(refusal_of([&] { open_folder(scratch.path()); }), named);
    EXPECT_EQ(scratch.read("gridfire.db"), bytes);
  }
}

TEST(DataFolder, LeavesTheDatabaseOfALaterReleaseAlone) {
  const ScratchFolder scratch;
  open_folder(scratch.path());
  Sqlite(scratch.path("gridfire.db"), "").script("PRAGMA user_version = 1000");
  const std::string before = scratch.read("gridfire.db");
  EXPECT_THAT(refusal_of([&] { open_folder(scratch.path()); }), HasSubstr("later release"));
  EXPECT_EQ(scratch.read("gridfire.db"), before);
}

TEST(Bans, ComeBackWhateverTheirTextHoldsAndAreNeverShortened) {
  const ScratchFolder scratch;
  Database database = open_folder(scratch.path()).database;
  const Address address = Address::v4({192, 0, 2, 7}, 99);
  database.add_rule({.subject = address, .name = "a'); DROP TABLE bans; --", .reason = "\xc3\xa9", .until = 50});
  database.add_rule({.subject = address, .until = 20});
  EXPECT_THAT(bans_in(scratch.path()), ElementsAre("192.0.2.7|a'); DROP TABLE bans; --|\xc3\xa9|50"));
  EXPECT_TRUE(database.access(50).rules.empty());
  database.add_rule({.subject = address, .name = "b"});
  database.add_rule({.subject = address, .until = 90});
  EXPECT_THAT(bans_in(scratch.path()), ElementsAre("192.0.2.7|b|\xc3\xa9|0"));
  database.lift_rule(RuleKind::ban, address);
  EXPECT_TRUE(bans_in(scratch.path()).empty());
}

TEST(Bans, KeepEachReasonThatWasGivenForAnAddressOnce) {
  const ScratchFolder scratch;
  Database database = open_folder(scratch.path()).database;
  for (const char* reason : {"", "spam", "cheats", "", "spam", "spam; cheats; threats"})
    database.add_rule({.subject = Address::v4({192, 0, 2, 7}), .reason = reason});
  database.add_rule({.subject = Address::v4({192, 0, 2, 7}), .reason = "again"});
  EXPECT_THAT(bans_in(scratch.path()), ElementsAre("192.0.2.7||spam; cheats; threats; again|0"));
}

TEST(Bans, KeepWhereThePlayerWasWhenTheyAreLengthenedByTheKeyAlone) {
  const ScratchFolder scratch;
  Database database = open_folder(scratch.path()).database;
  const Origin origin(Address::v4({192, 0, 2, 7}));
  database.add_rule({.subject = Identity{1}, .until = 50, .origin = origin});
  database.add_rule({.subject = Identity{1}});
  EXPECT_THAT(database.access(0).rules, ElementsAre(AccessRule{.subject = Identity{1}, .origin = origin}));
}

TEST(ADatabaseOfTheFirstVersion, IsReadAsItIsAndKeepsItsBansWhenItIsMigrated) {
  const ScratchFolder scratch;
  open_folder(scratch.path());
  Sqlite(scratch.path("gridfire.db"), "").script(R"(
    DROP TABLE rules; DROP TABLE identities; DROP TABLE results; DROP TABLE result_rows;
    CREATE TABLE bans (address TEXT NOT NULL UNIQUE, name TEXT NOT NULL, reason TEXT NOT NULL, until INTEGER NOT NULL);
    INSERT INTO bans VALUES ('2001:db8::', 'Sam', 'spam', 0);
    PRAGMA user_version = 1)");
  DataFolder(scratch.path()).check(no_log);
  EXPECT_TRUE(DataFolder(scratch.path()).results(1).empty());
  EXPECT_THAT(bans_in(scratch.path()), ElementsAre("2001:db8::|Sam|spam|0"));
}

TEST(RulesAndKnownPlayers, ComeBackWhole) {
  const ScratchFolder scratch;
  Database database = open_folder(scratch.path()).database;
  const AccessRule mute{Identity{0, 255}, "Zoë",      "spam", 90,
                        RuleKind::mute,   "Kit (#2)", 30,     Origin(Address::v4({192, 0, 2, 7}))};
  database.add_rule(mute);
  for (const Identity& identity : {Identity{200}, Identity{0, 1}, Identity{200}}) database.remember({identity, 5});
  const StoredAccess stored = database.access(0);
  EXPECT_THAT(stored.rules, ElementsAre(mute));
  ASSERT_EQ(stored.known.size(), 2);
  EXPECT_LT(stored.known[0].identity, stored.known[1].identity);
}

TEST(Results, ComeBackNewestFirstAndTheOldestGiveWayWhole) {
  const ScratchFolder scratch;
  Database database = open_folder(scratch.path()).database;
  const MatchResult first{1, "Den", "tdm", "yard", "red", {{"a'); --", "key", "red", -1, 2, 3, true}, {"Flint"}}};
  const MatchResult empty{2, "Den", "dm", "yard", "draw"};
  database.add_result(first);
  database.add_result(empty);
  EXPECT_THAT(database.results(9), ElementsAre(empty, first));
  EXPECT_THAT(database.results(1), ElementsAre(empty));

  Sqlite(scratch.path("gridfire.db"), "")
      .run("INSERT INTO result_rows VALUES (?1, 2, '', '', '', 0, 0, 0, 0)", {most_result_rows - 1});
  database.add_result(first);
  EXPECT_EQ(database.results(9).size(), 2);
  EXPECT_EQ(database.results(9).back().time, empty.time);
}

TEST(TheFirstReleasesFolder, OpensWithItsKeyBansAndSaves) {
  const ScratchFolder scratch;
  copy_released("server", scratch.path());
  const std::string old_bans = scratch.read("bans.toml");
  const std::string old_progress = scratch.read("campaign.toml");
  const DataFolder folder(scratch.path());
  EXPECT_EQ(folder.saves().size(), 2);
  EXPECT_EQ(bans_in(scratch.path()), released_bans);
  EXPECT_THAT(saves_in(scratch.path()), UnorderedElementsAre("7440.1 open marsh", "7500.1 open keep"));
  const std::vector<SaveRecord> saves = folder.saves();
  const std::string progress = to_text(saves[saves[0].slot.port == 7440 ? 0 : 1].save.progress);
  EXPECT_THAT(old_progress, HasSubstr(progress.substr(progress.find('\n'))));
  EXPECT_EQ(key_to_text(folder.identity().key.public_key), "6f2Prq5I-fm2LPiTcWtHm-1sECHKB_P5wOt1QYypM30");
  EXPECT_EQ(folder.identity().admin_token, "x6np52aJ3LnkFZNiXkj4yBlVm032qPtoBtzZeN4q5og");
  EXPECT_EQ(folder.address(), "127.0.0.1:7440");
  EXPECT_EQ(scratch.read("bans.toml.imported"), old_bans);
  for (const char* gone : {"bans.toml", "campaign.toml", "bans.lock", "key.lock", "campaign-7500.lock"}) {
    EXPECT_FALSE(file_exists(scratch.path(gone))) << gone;
  }
}

TEST(TheFirstReleasesFolder, CanBeUnpackedAgainWithoutDoublingOrLosingAnything) {
  const ScratchFolder scratch;
  copy_released("server", scratch.path());
  open_folder(scratch.path()).database.lift_rule(RuleKind::ban, Address::v4({203, 0, 113, 7}));
  scratch.write("campaign.toml", old_save("throne"));
  open_folder(scratch.path());
  copy_released("server", scratch.path());
  EXPECT_EQ(bans_in(scratch.path()), released_bans);
  EXPECT_THAT(saves_in(scratch.path()),
              UnorderedElementsAre("7440.1 open marsh", "7440.1 replaced throne", "7500.1 open keep"));
  EXPECT_EQ(scratch.read("campaign.toml.imported-2"), old_save("throne"));
}

TEST(TheFirstReleasesFolder, KeepsWhatPeopleWroteBesideABan) {
  const ScratchFolder scratch;
  scratch.write("bans.toml",
                "version = 1\nowner = 'Kim'\n[[ban]]\naddress = '192.0.2.7'\nreason = 'spam'\nstrikes = 3\n");
  Lines logged;
  std::ignore = DataFolder(scratch.path()).open([&](Severity, std::string_view text) { logged.emplace_back(text); });
  EXPECT_THAT(bans_in(scratch.path()), ElementsAre("192.0.2.7||spam; strikes: 3|0"));
  EXPECT_THAT(logged, testing::Contains(HasSubstr("'owner' is not imported")));
}

TEST(TheFirstReleasesFolder, StopsForDamagedBansButNotForADamagedSaveAndChangesNeither) {
  const ScratchFolder scratch;
  scratch.write("bans.toml", "version = 1\n[[ban]]\naddress = '192.0.2'\n");
  EXPECT_THAT(refusal_of([&] { open_folder(scratch.path()); }), HasSubstr("bans.toml, line 2: this ban's address"));
  std::filesystem::remove(scratch.path("bans.toml"));
  scratch.write("campaign.toml", "version = 2");
  scratch.write("campaign-rules.toml", "not a save");
  scratch.write("campaign-7500.2.toml", old_save("keep"));
  EXPECT_THAT(saves_in(scratch.path()), ElementsAre("7500.2 open keep"));
  EXPECT_EQ(scratch.read("campaign.toml"), "version = 2");
  EXPECT_EQ(scratch.read("campaign-rules.toml"), "not a save");
}

}  // namespace
}  // namespace gridfire
