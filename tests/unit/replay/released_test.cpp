#include <gmock/gmock.h>

#include "common/core/random.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/blocks.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/view_track.hpp"
#include "server/content/rules_file.hpp"
#include "server/recording/verifier.hpp"
#include "tests/unit/replay/recording.hpp"
#include "tests/unit/replay/transcript.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

class ReleasedReplay : public testing::TestWithParam<std::string> {
 protected:
  const Bytes file = released_file("replays/" + GetParam() + ".replay");
};

INSTANTIATE_TEST_SUITE_P(Version1, ReleasedReplay,
                         testing::Values("campaign", "horde", "dm", "tdm", "ctf", "tiled", "kept"),
                         [](const auto& test) { return test.param; });

TEST_P(ReleasedReplay, OpensWithExactlyTheValuesThatTheReleaseDecoded) {
  EXPECT_EQ(summarise(transcribe_replay(file)), std::string(text_of(released_file("replays/" + GetParam() + ".txt"))));
}

TEST_P(ReleasedReplay, IsReadToItsEndButBelongsToAnotherSimulation) {
  const Verdict verdict = verify_replay(file);
  EXPECT_EQ(verdict.outcome, Verdict::Outcome::unverifiable);
  EXPECT_THAT(verdict.reason, HasSubstr("another simulation: version 1 (Gridfire 0.1.0)"));
  EXPECT_EQ(verdict.flaws.describe(), "");
  EXPECT_EQ(std::chrono::ceil<Duration>(Ticks(verdict.ticks)), Playback(file, {}).length());
}

/// Writes what a replay shows in today's format.
Bytes converted(const Bytes& old) {
  const ReplayIndex index = index_replay(old);
  Bytes file;
  BlockWriter blocks;
  std::int64_t match = 0;
  for (const ReplayChapter* last = nullptr; const ReplayChapter& chapter : index.chapters) {
    const MatchOpening opening = read_opening(index, chapter);
    if (last == nullptr || !last->same_match(chapter)) {
      blocks.append(file, BlockKind::bundle, chapter.bundle);
      blocks.append_opening(file, ++match, encode_opening(opening));
    }
    last = &chapter;
    Bytes records;
    ViewTrack views;
    for (const auto reader = read_chapter(index, chapter, opening.rules); const auto record = reader->next();) {
      if (std::holds_alternative<StepRecord>(*record)) TaggedWriter(records).bytes(step_record, {});
      if (const auto* view = std::get_if<const View*>(&*record)) views.write((*view)->bodies, records);
      if (const auto* event = std::get_if<Event>(&*record)) append_record(records, *event);
      if (const auto* message = std::get_if<ServerMessage>(&*record)) append_record(records, *message);
    }
    ChapterPacker packer;
    packer.add(records);
    blocks.append_chapter(file, {match, chapter.tick, chapter.length, packer.finish()});
  }
  blocks.append(file, BlockKind::end, {});
  return file;
}

TEST_P(ReleasedReplay, LosesNoValueInTodaysFormat) {
  // Version 1 held an event back for the next snapshot, so its tick is left out here.
  const auto values_in = [](const Bytes& replay) {
    Transcript lines = transcribe_replay(replay);
    std::erase_if(lines, [](const auto& entry) { return entry.first.starts_with("seen"); });
    for (const char* kind : {"shot", "path", "death", "blast"}) {
      for (std::string& line : lines[kind]) line.erase(0, line.find(':'));
    }
    return summarise(lines);
  };
  EXPECT_EQ(values_in(converted(file)), values_in(file));
}

TEST(AReleasedReplay, PlaysOnBothSidesOfADamagedChapter) {
  Bytes file = released_file("replays/dm.replay");
  const ReplayIndex whole = index_replay(file);
  const Tick after = whole.chapters.at(4).tick;
  file[whole.chapters[3].bytes.data() - file.data() + 100] ^= 1;

  EXPECT_EQ(verify_replay(file).outcome, Verdict::Outcome::failed);
  Playback playback(file, {});
  EXPECT_THAT(playback.warning(), HasSubstr("damaged at 0:03"));
  EXPECT_EQ(playback.length(), std::chrono::ceil<Duration>(whole.length - 1s));
  playback.seek(3500ms);
  EXPECT_EQ(playback.frame().tick, after + Ticks{30});
  EXPECT_GE(playback.frame().bodies.size(), 5);
}

TEST(AReleasedReplay, SaysThatItIsCutShort) {
  Bytes file = released_file("replays/dm.replay");
  file.resize(file.size() / 2);
  EXPECT_THAT(Playback(file, {}).warning(), HasSubstr("cut short"));
  EXPECT_TRUE(verify_replay(file).flaws.cut_short);
}

TEST(AKeptReplayOfVersion2, OpensWithExactlyTheValuesThatItHadWhenItWasRecorded) {
  const std::string path = GRIDFIRE_SOURCE_DIR "/tests/fixtures/replay-2/three-matches";
  EXPECT_EQ(summarise(transcribe_replay(read_file(path + ".replay", max_replay_bytes))),
            std::string(text_of(read_file(path + ".txt", max_replay_bytes))));
}

TEST(AReleasedBundle, OpensWithExactlyTheValuesThatTheReleaseDecoded) {
  const Map map = unpack_bundle(released_file("painted.gfmap"));
  EXPECT_EQ(summarise(transcribe(map)), std::string(text_of(released_file("painted.txt"))));
  EXPECT_TRUE(unpack_bundle(pack_bundle(map)) == map);
}

TEST(Ballistics, AreThoseThatNewReplaysName) {
  const Ballistics named = ballistics_of(ballistics_version);
  const auto map = open_map({20, 14}, 15);
  const Rules& rules = default_rules();
  const auto values = [](const Flight& m) {
    return std::tuple(m.place, m.velocity, m.heading, m.ticks_left, m.bounces_left);
  };
  Random random;
  for (int i = 0; i < 20'000; ++i) {
    // Every other shot is along a row or a diagonal, where rays meet the corners of cells.
    const Shot shot{.weapon = weapon_at(random.below(static_cast<int>(rules.weapons.size()))),
                    .origin = {random.below(20 * 32), random.below(14 * 32)},
                    .aim = rounded(wrap_angle(random.below(Angle::turn)), i % 2 == 0 ? 3 : aim_bits)};
    const int pellet = random.below(rules.weapon(shot.weapon).pellets);
    Flight live = launch(shot, pellet, rules, map->grid);
    Flight replayed = named.launch(shot, pellet, rules, map->grid);
    bool same = values(live) == values(replayed);
    while (same && !live.ended()) {
      same =
          fly(live, map->grid).met_wall == named.fly(replayed, map->grid).met_wall && values(live) == values(replayed);
    }
    ASSERT_TRUE(same) << "Bullets fly otherwise than replays will show. Raise ballistics_version.";
  }
}

}  // namespace
}  // namespace gridfire
