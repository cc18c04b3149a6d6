#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "client/session/playback.hpp"
#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/replay/replay_file.hpp"
#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kept_replay = GRIDFIRE_SOURCE_DIR "/tests/unit/replay/kept.replay";

HostSettings lively_settings(ModeKind mode) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = mode;
  settings.bots = 4;
  settings.match = {.enemies = 3};
  settings.start = Tick(Ticks{0xffff - 100});
  return settings;
}

/// A match that Ada plays against bots and enemies, as it is recorded.
struct Recording {
  explicit Recording(ModeKind mode = ModeKind::dm, std::size_t max_bytes = max_replay_bytes)
      : recorder([this](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_bytes),
        arena(open_map({24, 16}, 4), lively_settings(mode), 1, &recorder),
        ada(arena.join({.session = {.name = "Ada"}, .style = Style::fight})) {}

  const Bytes& after(Duration length) {
    arena.run(length);
    recorder.flush();
    return file;
  }

  Bytes file;
  Recorder recorder;
  Arena arena;
  Guest& ada;
};

/// Plays to the end at 50 frames a second.
void watch(Playback& playback, const std::function<void(const Frame&)>& look) {
  for (Instant now; playback.position() < playback.length();) {
    playback.update(now += 20ms);
    look(playback.frame());
  }
}

/// `file` with `change` made to the records of its second chapter, under a good checksum.
Bytes with_changed_chapter(const Bytes& file, const std::function<void(Bytes&)>& change) {
  const ReplayIndex index = index_replay(file);
  const ByteView first = index.chapters.at(0).records;
  Bytes changed(file.data(), first.data() + first.size() + 4);
  Bytes records(index.chapters.at(1).records.begin(), index.chapters[1].records.end());
  change(records);
  append_block(changed, RecordKind::chapter, records);
  return changed;
}

TEST(Replays, VerifyToTheHashOfTheMatchInEveryMode) {
  for (const ModeKind mode : {ModeKind::campaign, ModeKind::horde, ModeKind::dm, ModeKind::tdm, ModeKind::ctf}) {
    Recording recording(mode);
    const Verdict verdict = verify_replay(recording.after(10s));
    EXPECT_EQ(verdict.state_hash, recording.arena.host().match().state_hash());
    EXPECT_EQ(Ticks(verdict.ticks), recording.arena.world().now - lively_settings(mode).start);
    EXPECT_FALSE(verdict.cut_short);
  }
}

TEST(Replays, VerifyThroughJoinsLeavesPausesAndChangesOfMap) {
  Recording recording;
  Arena& arena = recording.arena;
  arena.maps["second"] = open_map({20, 20});
  Guest& bob = arena.join({.style = Style::roam, .link = {.delay = 75ms, .loss = 0.1}});
  bob.session->tell(SetSpectating{true});
  for (const char* command : {"pause", "pause", "mode horde", "map second", "kick Ada"}) {
    EXPECT_TRUE(arena.command(command).ok) << command;
    arena.run(1s);
    if (command == std::string_view("map second")) arena.host().reload_map(arena.now());
  }
  arena.join({.style = Style::roam});
  bob.session->leave(arena.now());
  const Verdict verdict = verify_replay(recording.after(1s));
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
  Playback playback(recording.after(0s), {});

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
  Playback playback(recording.after(10s), {});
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
  Playback playback(Recording().after(3s), now);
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

TEST(Replays, PlayAndVerifyUpToWhereverACrashCutThem) {
  Recording recording;
  recording.arena.run(3500ms);
  const Bytes& file = recording.file;
  std::set<std::int64_t> lengths;
  for (std::size_t size = replay_header().size(); size <= file.size(); size += 37) {
    const std::int64_t ticks = verify_replay(ByteView(file).first(size)).ticks;
    lengths.insert(ticks);
    if (ticks == 0) continue;
    EXPECT_EQ(Playback(Bytes(file.data(), file.data() + size), {}).length(), Ticks(ticks));
  }
  EXPECT_THAT(lengths, testing::IsSupersetOf({0, 60, 120}));

  Bytes zeroed = file;
  zeroed.resize(file.size() + 4096);
  EXPECT_EQ(verify_replay(zeroed).ticks, 180);
  EXPECT_TRUE(verify_replay(zeroed).cut_short);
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
  recording.arena.command("pause");
  EXPECT_THAT(recording.after(100ms).size(), testing::AllOf(testing::Gt(200'000), testing::Lt(300'000)));
}

TEST(Replays, StopAtTheirLimitAndStillPlay) {
  Recording recording(ModeKind::dm, 10'000);
  EXPECT_LE(recording.after(20s).size(), 10'000);
  EXPECT_TRUE(recording.recorder.full());
  EXPECT_GE(verify_replay(recording.file).ticks, 60);
}

TEST(Replays, NameTheTickAtWhichTheSimulationDiffersAndCanStillBeWatched) {
  const Bytes file = with_changed_chapter(Recording().after(3s), [](Bytes& records) {
    ByteView rest = records;
    std::optional<Record> record;
    while ((record = take_record(rest))->kind != RecordKind::step) continue;
    records[record->bytes.data() - records.data()] ^= 1;
  });
  EXPECT_THAT([&] { verify_replay(file); }, ThrowsMessage<Error>(HasSubstr("At tick 61 ")));
  EXPECT_EQ(Playback(file, {}).length(), 2s);
}

TEST(Replays, SayWhatIsWrongWithAFile) {
  Bytes file = Recording().after(2500ms);
  file[file.size() - 10] ^= 1;
  EXPECT_THAT([&] { verify_replay(file); }, ThrowsMessage<Error>(HasSubstr("damaged after tick 120")));
  EXPECT_EQ(Playback(file, {}).length(), 2s);

  EXPECT_THAT([] { Playback(replay_header(), {}); }, ThrowsMessage<Error>(HasSubstr("nobody played")));
  EXPECT_THAT([] { Playback(Bytes(), {}); }, ThrowsMessage<Error>(HasSubstr("not a Gridfire replay")));
  ++file[replay_header().size() - 1];
  EXPECT_THAT([&] { Playback(file, {}); }, ThrowsMessage<Error>(HasSubstr("a newer Gridfire")));
}

TEST(Replays, HoldPublicChatButNotATeams) {
  Recording recording(ModeKind::tdm);
  recording.ada.session->say("for all", false);
  recording.ada.session->say("for us", true);
  Playback playback(recording.after(500ms), {});
  watch(playback, [](const Frame&) {});
  std::vector<std::string> lines;
  for (const News& news : playback.hud_state().news) {
    if (const auto* line = std::get_if<ChatLine>(&news.item)) lines.emplace_back(line->text.str());
  }
  EXPECT_THAT(lines, testing::ElementsAre("for all"));
}

TEST(Replays, RecordedUnderEarlierRulesCanStillBeWatched) {
  if (std::getenv("RECORD_KEPT_REPLAY") != nullptr) write_file_atomically(kept_replay, Recording().after(8s));
  Playback playback(read_file(kept_replay, max_replay_bytes), {});
  EXPECT_GE(playback.length(), 8s);
  std::map<CueKind, int> cues;
  std::set<double> camera_places;
  watch(playback, [&](const Frame& frame) {
    for (const Cue& cue : frame.cues) ++cues[cue.kind];
    camera_places.insert(frame.camera.x);
    EXPECT_GE(frame.bodies.size(), 5);
  });
  EXPECT_GT(camera_places.size(), 100);
  EXPECT_GT(cues[CueKind::shot], 20);
  EXPECT_GT(cues[CueKind::death], 0);
  EXPECT_EQ(playback.hud_state().name_of(playback.frame().own.watching), "Ada");
  EXPECT_EQ(playback.hud_state().scoreboard.rows.size(), 4);
  EXPECT_GT(playback.hud_state().match_state.people, 0);
}

}  // namespace
}  // namespace gridfire
