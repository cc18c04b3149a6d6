#include <gmock/gmock.h>

#include <set>

#include "server/recording/verifier.hpp"
#include "tests/support/all_modes.hpp"
#include "tests/unit/replay/recording.hpp"
#include "tests/unit/replay/transcript.hpp"

namespace gridfire {
namespace {

TEST(Replays, VerifyToTheHashOfTheMatchInEveryMode) {
  for (const ModeKind mode : all_modes) {
    Recording recording(mode);
    const Verdict verdict = verify_replay(recording.finished_after(10s));
    EXPECT_EQ(verdict.state_hash, recording.arena.host().match().state_hash());
    EXPECT_EQ(Ticks(verdict.ticks), recording.arena.world().now - lively_settings(mode).start);
    EXPECT_TRUE(verdict.verified()) << verdict.reason;
    EXPECT_EQ(verdict.flaws.describe(), "");
  }
}

TEST(Replays, VerifyThroughJoinsLeavesPausesAndChangesOfMap) {
  Recording recording;
  Arena& arena = recording.arena;
  arena.maps["second"] = open_map({20, 20});
  Guest& bob = arena.join({.style = Style::roam, .link = {.delay = 75ms, .loss = 0.1}});
  bob.session->send(SetSpectating{true});
  for (const char* command : {"pause", "resume", "mode horde", "map second", "kick Ada"}) {
    EXPECT_TRUE(arena.command(command).ok) << command;
    arena.run(1s);
    if (command == std::string_view("map second")) arena.host().reload_map(arena.now());
  }
  arena.join({.style = Style::roam, .address = Address::v4({192, 0, 2, 7})});
  bob.session->leave(arena.now());
  const Verdict verdict = verify_replay(recording.finished_after(1s));
  EXPECT_TRUE(verdict.verified()) << verdict.reason;
  EXPECT_EQ(verdict.matches, 4);
  EXPECT_EQ(verdict.state_hash, arena.host().match().state_hash());

  Playback playback(recording.file, {});
  std::set<int> scenes;
  watch(playback, [&](const Frame& frame) { scenes.insert(frame.scene_number); });
  EXPECT_EQ(scenes.size(), 4);
  EXPECT_EQ(playback.hud_state().map_name, "second");
  playback.seek(0s);
  EXPECT_EQ(playback.frame().map->grid.width(), 24);
}

TEST(Replays, VerifyWithTheWeaponsThatPlayersCarryThroughAReloadedMap) {
  Recording recording(ModeKind::horde);
  const auto armed = [&] { return recording.arena.player(recording.ada).avatar.gunner.held != 0; };
  ASSERT_TRUE(recording.arena.run_until(armed, 60s));
  recording.arena.host().reload_map(recording.arena.now());
  recording.arena.run(50ms);
  ASSERT_TRUE(recording.arena.run_until([&] { return recording.arena.player(recording.ada).alive(); }, 1s));
  ASSERT_TRUE(armed());
  const Verdict verdict = verify_replay(recording.finished_after(1s));
  EXPECT_TRUE(verdict.verified() && verdict.matches == 2) << verdict.reason;
}

TEST(Replays, ShowEveryBodyWhereItWasAndFollowThePerson) {
  Recording recording;
  std::map<Tick, std::vector<Body>> truth;
  const auto note = [&] {
    const World& world = recording.arena.world();
    truth[world.now] = world.history.at(world.now)->bodies;
    return false;
  };
  recording.arena.run_until(note, 8s);
  const Tick start = lively_settings(ModeKind::dm).start;
  Playback playback(recording.finished_after(0s), {});

  // Snapshots are of odd ticks.
  for (const Ticks time : {Ticks{401}, Ticks{61}, Ticks{119}, Ticks{255}}) {
    playback.seek(std::chrono::ceil<Duration>(time));
    const Frame& frame = playback.frame();
    EXPECT_EQ(frame.tick, start + time);
    EXPECT_EQ(playback.hud_state().name_of(frame.own.watching), "Ada");
    const std::vector<Body>& bodies = truth.at(frame.tick);
    EXPECT_EQ(frame.bodies.size(), bodies.size() - std::ranges::count(bodies, nobody, &Body::id));
    for (const SeenBody& seen : frame.bodies) {
      const Body& body = bodies.at(index_of(seen.id));
      EXPECT_EQ(spot_of(vec_of(seen.place)), body.spot);
      EXPECT_EQ(seen.state, body.state);
      EXPECT_TRUE(seen.id != frame.own.watching || seen.place == frame.camera);
    }
  }
}

TEST(Replays, FollowSomeoneElseAtOnceAfterASeekToWhereTheFollowedPlayerHasLeft) {
  Recording recording;
  recording.arena.run(1s);
  const EntityId ada = recording.ada.id();
  recording.ada.session->leave(recording.arena.now());
  recording.arena.join({.session = {.spectator = true}});
  Playback playback(recording.finished_after(10s), {});
  playback.set_paused(true);
  playback.seek(500ms);
  ASSERT_EQ(playback.frame().own.watching, ada);
  playback.seek(9s);
  const Frame& frame = playback.frame();
  const auto followed = std::ranges::find(frame.bodies, frame.own.watching, &SeenBody::id);
  ASSERT_NE(followed, frame.bodies.end());
  EXPECT_EQ(frame.camera, followed->place);
}

TEST(Replays, PauseChangeSpeedSeekAndFollowWhomTheViewerChooses) {
  Instant now;
  Playback playback(Recording().finished_after(3s), now);
  playback.set_speed(2);
  playback.update(now += 50ms);
  EXPECT_EQ(playback.position(), 100ms);
  playback.set_paused(true);
  playback.update(now += 50ms);
  EXPECT_EQ(playback.position(), 100ms);
  playback.seek(1h);
  EXPECT_EQ(playback.position(), playback.length());
  playback.seek(-1s);
  EXPECT_EQ(playback.position(), 0s);

  playback.seek(1s);
  EXPECT_TRUE(playback.frame().cues.empty());
  const EntityId first = playback.frame().own.watching;
  std::set<EntityId> followed;
  for (int i = 0; i < 4; ++i) {
    playback.follow_next(1);
    followed.insert(playback.frame().own.watching);
  }
  EXPECT_EQ(followed.size(), 4);
  playback.follow_next(1);
  playback.follow_next(-1);
  EXPECT_EQ(playback.frame().own.watching, first);
}

TEST(Replays, AreWrittenUpToTheTickOfAPause) {
  Recording recording;
  recording.arena.run(1500ms);
  recording.arena.command("pause");
  recording.arena.run(100ms);
  EXPECT_EQ(verify_replay(recording.file).state_hash, recording.arena.host().match().state_hash());
}

TEST(Replays, HoldOnlySoMuchOfWhatIsSaidInAPause) {
  Recording recording;
  recording.arena.command("pause");
  recording.arena.run(100ms);
  for (int i = 0; i < 5000; ++i) recording.arena.command("say " + std::string(200, 'a'));
  recording.arena.command("resume");
  EXPECT_THAT(transcribe_replay(recording.finished_after(100ms))["chat"].size(),
              testing::AllOf(testing::Gt(1000), testing::Lt(1300)));
}

TEST(Replays, LeaveAGapWhereAPauseHadTooManyOrders) {
  Recording recording;
  recording.arena.run(1s);
  recording.arena.command("pause");
  recording.arena.run(100ms);
  for (int i = 0; i < 600'000; ++i) recording.recorder.ordered(Begin{});
  recording.arena.command("resume");
  EXPECT_EQ(verify_replay(recording.finished_after(1s)).outcome, Verdict::Outcome::unverifiable);
  Playback playback(recording.file, {});
  EXPECT_GT(playback.length(), 1900ms);
  watch(playback);
}

TEST(Replays, StopAtTheirLimitAndStillPlay) {
  Recording recording(ModeKind::dm, 20'000);
  EXPECT_LE(recording.finished_after(20s).size(), 20'000);
  EXPECT_TRUE(recording.recorder.full());
  const Verdict verdict = verify_replay(recording.file);
  EXPECT_GE(verdict.ticks, 60);
  EXPECT_TRUE(verdict.verified() && !verdict.flaws.cut_short);
}

TEST(Replays, HoldPublicChatButNotATeams) {
  Recording recording(ModeKind::tdm);
  recording.ada.session->say("for all", false);
  recording.ada.session->say("for us", true);
  Playback playback(recording.finished_after(500ms), {});
  watch(playback);
  std::vector<std::string> lines;
  for (const News& news : playback.hud_state().news) {
    if (const auto* line = std::get_if<ChatLine>(&news.item)) lines.emplace_back(line->text.str());
  }
  EXPECT_THAT(lines, testing::ElementsAre("for all"));
}

}  // namespace
}  // namespace gridfire
