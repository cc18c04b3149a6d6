#include "server/db/campaign_saves.hpp"

#include "tests/support/data_folders.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;

/// The saves of a server that has just started, on which a map's title is also its source.
class RunningSaves {
 public:
  RunningSaves(const ScratchFolder& folder, const CampaignSaves::Options& options)
      : opened_(open_folder(folder.path())), saves_(options, opened_.locks) {
    std::vector<CampaignSaves::Save> known;
    for (const SaveRecord& record : opened_.database.saves()) known.push_back({record, record.save});
    saves_.set_saves(std::move(known));
  }

  void save(const CampaignSave& save, SaveState state = SaveState::open) {
    saves_.write(save, save, state)(opened_.database);
  }
  std::string goes_on_from(const std::string& first_map = "") {
    return saves_.find(first_map).value_or(CampaignSave{}).map;
  }
  std::optional<CampaignSave> find(const std::string& first_map) { return saves_.find(first_map); }

 private:
  DataFolder::Opened opened_;
  CampaignSaves saves_;
};

TEST(CampaignSaves, AreKeptApartByPort) {
  const ScratchFolder folder;
  RunningSaves(folder, {7440}).save({"start", "caves"});
  RunningSaves(folder, {7500}).save({"start", "keep"});
  EXPECT_EQ(RunningSaves(folder, {7440}).goes_on_from(), "caves");
  EXPECT_EQ(RunningSaves(folder, {7500}).goes_on_from(), "keep");
  EXPECT_EQ(RunningSaves(folder, {7600}).goes_on_from(), "");
}

TEST(CampaignSaves, AreKeptApartForServersThatRunTogetherOnOnePort) {
  const ScratchFolder folder;
  const RunningSaves deathmatch(folder, {7440});
  RunningSaves first(folder, {7440});
  first.save({"start", "caves"});
  RunningSaves(folder, {7440}).save({"start", "keep"});
  first.save({"start", "summit"});
  EXPECT_EQ(first.goes_on_from(), "summit");
  EXPECT_EQ(RunningSaves(folder, {7440}).goes_on_from(), "keep");
  EXPECT_THAT(saves_in(folder.path()), ElementsAre("7440.1 open summit", "7440.2 open keep"));
}

TEST(CampaignSaves, AreCopiedToANewPortOnlyWhenAskedAndOnlyUntilItHasItsOwn) {
  const ScratchFolder folder;
  RunningSaves(folder, {7500}).save({"start", "older"});
  RunningSaves(folder, {7440}).save({"start", "caves"});
  RunningSaves moved(folder, {.port = 7600, .copy_newest = true});
  EXPECT_EQ(moved.goes_on_from(), "caves");
  moved.save({"start", "summit"}, SaveState::won);
  EXPECT_EQ(moved.goes_on_from(), "");
  EXPECT_EQ(RunningSaves(folder, {7440}).goes_on_from(), "caves");
}

TEST(CampaignSaves, OfDifferentFirstMapsLiveSideBySide) {
  const ScratchFolder folder;
  RunningSaves server(folder, {7440});
  server.save({"start", "caves"});
  EXPECT_EQ(server.goes_on_from("mine"), "");
  server.save({"mine", "shaft"});
  EXPECT_EQ(server.goes_on_from("start"), "caves");
  EXPECT_EQ(server.goes_on_from(), "shaft");
}

TEST(CampaignSaves, ThatWereImportedGoOnFromAnyMapThatTheyVisited) {
  const ScratchFolder folder;
  RunningSaves server(folder, {7440});
  server.save({"", "caves", {.visited = {{.name = "start"}}}});
  EXPECT_EQ(server.goes_on_from("start"), "caves");
  EXPECT_EQ(server.goes_on_from("mine"), "");
  server.save({"start", "summit"}, SaveState::won);
  EXPECT_EQ(server.goes_on_from(), "");
}

TEST(CampaignSaves, ThatWereImportedAreStillFoundByTheirFirstMapAfterMorePlay) {
  for (const char* asked_for : {"start", ""}) {
    const ScratchFolder folder;
    RunningSaves(folder, {7440}).save({"", "caves", {.visited = {{.name = "start"}, {.name = "marsh"}}}});
    const CampaignSave found = RunningSaves(folder, {7440}).find(asked_for).value_or(CampaignSave{});
    EXPECT_EQ(found.first_map, "start");
    RunningSaves(folder, {7440}).save({found.first_map, "summit"});
    EXPECT_EQ(RunningSaves(folder, {7440}).goes_on_from("start"), "summit");
  }
}

TEST(CampaignSaves, ThatALaterImportTakesThePlaceOfAreKept) {
  const ScratchFolder folder;
  RunningSaves(folder, {7440}).save({"start", "summit"});
  RunningSaves(folder, {7440}).save({"", "caves", {.visited = {{.name = "start"}}}});
  RunningSaves(folder, {7440}).save({"start", "marsh"});
  EXPECT_THAT(saves_in(folder.path()),
              ElementsAre("7440.1 open marsh", "7440.1 replaced summit", "7440.1 replaced caves"));
}

TEST(CampaignSaves, OfOtherCampaignsGoOnWhileOneBeginsAnew) {
  const ScratchFolder folder;
  RunningSaves(folder, {7440}).save({"start", "caves"});
  RunningSaves(folder, {7440}).save({"mine", "shaft"});
  RunningSaves server(folder, {.port = 7440, .begin_anew = "start"});
  EXPECT_EQ(server.goes_on_from("mine"), "shaft");
  server.save({"mine", "pit"});
  EXPECT_EQ(server.goes_on_from("start"), "");
  EXPECT_THAT(saves_in(folder.path()), ElementsAre("7440.1 open pit", "7440.1 open caves"));
}

TEST(CampaignSaves, ThatANewCampaignReplacesAreKeptAndCanBeGoneBackTo) {
  const ScratchFolder folder;
  RunningSaves(folder, {7440}).save({"start", "caves"});
  EXPECT_EQ(RunningSaves(folder, {.port = 7440, .begin_anew = "start"}).goes_on_from(), "");
  EXPECT_EQ(RunningSaves(folder, {7440}).goes_on_from(), "caves");
  {
    RunningSaves anew(folder, {.port = 7440, .begin_anew = "start"});
    anew.save({"start", "start"});
    anew.save({"start", "marsh"});
    EXPECT_EQ(anew.goes_on_from(), "marsh");
  }
  EXPECT_THAT(saves_in(folder.path()), ElementsAre("7440.1 open marsh", "7440.1 replaced caves"));
  open_folder(folder.path()).database.reopen_save(1);
  EXPECT_THAT(saves_in(folder.path()), ElementsAre("7440.1 open caves", "7440.1 replaced marsh"));
}

TEST(CampaignSaves, AreKeptOnlyUpToALimitOnceClosed) {
  const ScratchFolder folder;
  RunningSaves server(folder, {7440});
  server.save({"mine", "shaft"});
  for (int run = 0; run <= Database::closed_saves_kept; ++run)
    server.save({"start", std::to_string(run)}, SaveState::won);
  const Lines saves = saves_in(folder.path());
  ASSERT_EQ(saves.size(), Database::closed_saves_kept + 1);
  EXPECT_EQ(saves.back(), "7440.1 open shaft");
  EXPECT_EQ(saves[saves.size() - 2], "7440.1 won 1");
}

TEST(CampaignSaves, ThatWereReplacedAreNotPushedOutByWonOnes) {
  const ScratchFolder folder;
  RunningSaves(folder, {7440}).save({"start", "caves"});
  RunningSaves server(folder, {.port = 7440, .begin_anew = "start"});
  for (int run = 0; run <= Database::closed_saves_kept; ++run) server.save({"start", "summit"}, SaveState::won);
  EXPECT_THAT(saves_in(folder.path()), testing::Contains("7440.1 replaced caves"));
}

}  // namespace
}  // namespace gridfire
