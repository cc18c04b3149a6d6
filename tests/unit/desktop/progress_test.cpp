#include <gmock/gmock.h>

#include "client/local/file_storage.hpp"
#include "common/io/files.hpp"
#include "server/content/rules_file.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class AResult : public testing::Test {
 protected:
  void finishes(MatchStatus match, const MatchSummary& summary, ScoreRow row = {}) {
    match.phase = Phase::finished;
    row.id = frame.own.id;
    HudState hud_state{.match_state = {.match = match}, .summary = summary};
    hud_state.scoreboard.rows.push_back(row);
    note_progress(progress, frame, hud_state);
  }
  void wins_horde(Challenge challenge, int seconds) {
    finishes({.mode = ModeKind::horde, .wave = 10, .winner = Team::blue, .challenge = challenge}, {.seconds = seconds});
  }

  Frame frame{.rules = &default_rules(), .own = {.id = entity_at(3), .presence = Presence::alive}};
  Progress progress;
};

TEST_F(AResult, UnlocksTheNextDangerOnlyForAWinAboveEasy) {
  finishes({.mode = ModeKind::horde, .wave = 10, .enemies_left = 1, .winner = Team::monsters}, {.seconds = 5});
  EXPECT_EQ(progress.best(Best::horde_wave), 9);
  EXPECT_NE(progress.feat_before("viking"), nullptr);
  wins_horde({Level::easy}, 700);
  EXPECT_EQ(progress.best(Best::danger), 0);
  EXPECT_EQ(progress.feat_before("viking"), nullptr);

  const Progress before = progress;
  wins_horde({Level::normal}, 600);
  EXPECT_THAT(news_between(before, progress), ElementsAre("Danger 1 is unlocked.", HasSubstr("10:00, a new best")));
  wins_horde({Level::normal, max_danger}, 900);
  EXPECT_EQ(progress.best(Best::danger), max_danger);
  EXPECT_EQ(progress.best(Best::horde_time), 600);
}

TEST_F(AResult, CountsARoyaleByThePlayersOwnPlacing) {
  finishes({.mode = ModeKind::royale, .champion = entity_at(1)}, {.players = 50}, {.kills = 4, .placing = 2});
  EXPECT_EQ(progress.best(Best::royale_field), 0);
  finishes({.mode = ModeKind::royale, .champion = frame.own.id}, {.players = 8}, {.kills = 1, .placing = 1});
  EXPECT_EQ(progress.best(Best::royale_field), 8);
  EXPECT_EQ(progress.best(Best::royale_kills), 4);
  EXPECT_THAT(news_between({}, progress), Contains(HasSubstr("Crown")));
}

TEST_F(AResult, KeepsTheLatestDaysRunBesideTheBest) {
  for (const auto& [day, wave] : {std::pair(20270104, 7), {20270105, 3}})
    finishes({.mode = ModeKind::horde, .wave = wave, .winner = Team::monsters, .challenge = {.day = day}}, {});
  EXPECT_EQ(progress.best(Best::daily_wave), 7);
  EXPECT_EQ(progress.daily, std::pair(20270105, 3));
}

TEST_F(AResult, GivesASpectatorNothing) {
  frame.own.presence = Presence::spectating;
  wins_horde({}, 600);
  EXPECT_EQ(progress, Progress{});
}

class StoredProgress : public testing::Test {
 protected:
  void holds(std::string_view text) {
    std::filesystem::create_directories(home.path("data"));
    write_file_atomically(home.path("data/progress.toml"), bytes_of(text));
  }

  ScratchFolder home;
  std::vector<std::string> complaints;
  FileStorage storage{home.path("config"), home.path("data"),
                      [this](const std::string& text) { complaints.push_back(text); }};
};

TEST_F(StoredProgress, KeepsTheBetterOfTwoWindows) {
  Progress first;
  first.offer(Best::horde_time, 700);
  first.offer(Best::horde_wave, 14);
  first.meet(Met::weapons, "a \"name\"");
  Progress second{.daily = {20270104, 3}};
  second.offer(Best::horde_time, 650);
  storage.add_progress(first);
  storage.add_progress(second);

  const Progress loaded = storage.load_progress();
  EXPECT_EQ(loaded.best(Best::horde_time), 650);
  EXPECT_EQ(loaded.best(Best::horde_wave), 14);
  EXPECT_EQ(loaded.daily, second.daily);
  EXPECT_TRUE(loaded.has_met(Met::weapons, "a \"name\""));
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(StoredProgress, KeepsWhatIsSoundInADamagedFile) {
  holds("version = 1\ndanger = 99\nhorde_wave = 12\n");
  EXPECT_EQ(storage.load_progress().best(Best::horde_wave), 12);
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("'danger' must be a whole number from 0 to 5")));
  EXPECT_EQ(storage.load_progress().best(Best::horde_wave), 12);
}

TEST_F(StoredProgress, LeavesANewerFileAlone) {
  constexpr std::string_view newer = "version = 99\nhorde_wave = 12\n";
  holds(newer);
  storage.add_progress({.daily = {20270104, 3}});
  EXPECT_EQ(text_of(read_file(home.path("data/progress.toml"), 1000)), newer);
}

}  // namespace
}  // namespace gridfire
