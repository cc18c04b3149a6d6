// Maps that take time to load, while the match goes on.

#include <gmock/gmock.h>

#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

void add_slow_map(Arena& arena) {
  arena.maps["second"] = open_map({30, 30});
  arena.loading_time = 2s;
}

TEST(AMapThatIsLoading, HoldsUpNeitherTheMatchNorItsReplay) {
  Bytes file;
  Recorder recorder([&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
  Arena arena(open_map({20, 20}), quiet_settings(), 1, &recorder);
  add_slow_map(arena);
  Guest& admin = arena.join({.session = {.admin_token = "the token"}, .style = Style::roam});
  admin.session->say("/map second", false);
  const Tick asked = admin.view().tick;
  arena.run(1500ms);
  EXPECT_EQ(admin.session->hud_state().map_name, "first");
  EXPECT_GT(admin.view().tick, asked + 1s);
  EXPECT_TRUE(arena.join().playing());

  arena.run(2s);
  EXPECT_EQ(admin.session->hud_state().map_name, "second");
  EXPECT_TRUE(admin.was_told("Playing dm on second"));
  recorder.flush();
  const Verdict verdict = verify_replay(file);
  EXPECT_EQ(verdict.matches, 2);
  EXPECT_EQ(verdict.state_hash, arena.host().match().state_hash());
}

TEST(AMapThatIsLoading, KeepsAnEmptyServerAwakeAndLaterCommandsInTheirOrder) {
  Arena arena(open_map({20, 20}));
  add_slow_map(arena);
  std::vector<std::string> answers;
  for (const char* line : {"map second", "map third", "mode tdm", "pause"}) {
    arena.host().command(line, arena.now(),
                         [&](const CommandResult& result) { answers.push_back(result.lines.at(0)); });
  }
  arena.host().reload_map(arena.now());
  EXPECT_TRUE(arena.run_until([&] { return arena.host().asleep(); }));
  EXPECT_THAT(answers, testing::ElementsAre("Playing dm on second.", "There is no map third.", "Playing tdm on first.",
                                            testing::StartsWith("Paused")));
}

TEST(AMapThatIsLoading, IsPlayedThoughItsAdminHasGone) {
  Arena arena(open_map({20, 20}));
  add_slow_map(arena);
  Guest& admin = arena.join({.session = {.admin_token = "the token"}});
  admin.session->say("/map second", false);
  arena.run(200ms);
  admin.session->leave(arena.now());
  arena.run(200ms);
  const Guest& newcomer = arena.join();
  arena.run(3s);
  EXPECT_EQ(newcomer.session->hud_state().map_name, "second");
  EXPECT_FALSE(newcomer.was_told("Playing dm"));
}

TEST(ARotation, WaitsForASlowMapAndPlaysAgainAfterABrokenOne) {
  HostSettings settings = quiet_settings();
  settings.rotation = {{"first"}, {"second"}, {"missing"}};
  settings.match.time_limit = 1s;
  settings.sleep_when_empty = false;
  Arena arena(open_map({20, 20}), settings);
  add_slow_map(arena);
  arena.run(31s);
  std::erase_if(arena.log, [](const std::string& line) { return line.starts_with("result"); });
  EXPECT_THAT(arena.log, testing::ElementsAre("match: dm on first", "match: dm on second",
                                              "map: There is no map missing.", "match: dm on second"));
}

}  // namespace
}  // namespace gridfire
