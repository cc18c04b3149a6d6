#include <gmock/gmock.h>

#include <set>

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "common/protocol/rules_fields.hpp"
#include "common/replay/blocks.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/records.hpp"
#include "server/recording/verifier.hpp"
#include "tests/unit/replay/recording.hpp"
#include "tests/unit/replay/transcript.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Outcome = Verdict::Outcome;

/// It has four whole chapters and a short one.
const Bytes& sound_file() {
  static const Bytes file = Recording().finished_after(4s);
  return file;
}

/// Where a chapter's block ends.
std::ptrdiff_t end_of(int chapter) {
  const ByteView frame = index_replay(sound_file()).chapters.at(chapter).bytes;
  return frame.data() + frame.size() - sound_file().data();
}

struct Changes {
  std::function<void(Bytes&)> opening = [](Bytes&) {};
  std::function<void(Bytes&)> records = [](Bytes&) {};
  std::function<void(Bytes&, BlockWriter&)> blocks = [](Bytes&, BlockWriter&) {};
};

/// The file with good checksums, and with changes to its opening, to its second chapter, and before its end mark.
Bytes changed_file(const Changes& change) {
  const ReplayIndex index = index_replay(sound_file());
  Bytes file;
  BlockWriter blocks;
  Bytes opening(index.chapters[0].opening.begin(), index.chapters[0].opening.end());
  change.opening(opening);
  blocks.append(file, BlockKind::bundle, index.chapters[0].bundle);
  blocks.append_opening(file, 1, opening);
  for (const ReplayChapter& chapter : index.chapters) {
    Bytes records = unpack_records(chapter.bytes).value();
    if (&chapter == &index.chapters[1]) change.records(records);
    ChapterPacker packer;
    packer.add(records);
    blocks.append_chapter(file, {1, chapter.tick, chapter.length, packer.finish()});
  }
  change.blocks(file, blocks);
  blocks.append(file, BlockKind::end, {});
  return file;
}

TEST(ACutReplay, SaysSoAndPlaysUpToTheCutWhereverThatIs) {
  std::set<std::ptrdiff_t> cuts{end_of(0), end_of(1), end_of(4), std::ssize(sound_file()) - 1};
  for (std::ptrdiff_t size = 9; size < std::ssize(sound_file()); size += 97) cuts.insert(size);
  std::set<std::int64_t> lengths;
  for (const std::ptrdiff_t size : cuts) {
    // A power cut can leave zeros where the rest should be.
    for (const std::size_t zeros : {0, 4096}) {
      Bytes file(sound_file().begin(), sound_file().begin() + size);
      file.resize(file.size() + zeros);
      const Verdict verdict = verify_replay(file);
      EXPECT_TRUE(verdict.verified() && verdict.flaws.cut_short) << size << " bytes and " << zeros << " zeros";
      lengths.insert(verdict.ticks);
      if (verdict.ticks == 0) continue;
      const Playback playback(file, {});
      EXPECT_EQ(playback.length(), std::chrono::ceil<Duration>(Ticks(verdict.ticks)));
      EXPECT_THAT(playback.warning(), HasSubstr("cut short"));
    }
  }
  EXPECT_THAT(lengths, testing::IsSupersetOf({0, 60, 120, 180, 240}));
  EXPECT_EQ(Playback(sound_file(), {}).warning(), "");
}

TEST(ADamagedReplay, IsNoticedWhicheverByteChanges) {
  for (std::size_t at = 9; at < sound_file().size(); ++at) {
    Bytes file = sound_file();
    file[at] ^= 0x10;
    ASSERT_TRUE(index_replay(file).flaws.damaged_at) << at;
  }
}

TEST(ADamagedReplay, SaysWhereAndPlaysOnBothSides) {
  const auto from = end_of(0);
  const auto to = end_of(1);
  const std::vector<std::function<void(Bytes&)>> mishaps{
      [&](Bytes& file) { file[to - 10] ^= 1; }, [&](Bytes& file) { file[from + 13] ^= 1; },
      [&](Bytes& file) { std::fill(&file[from], &file[to], 0); },
      [&](Bytes& file) { file.erase(file.begin() + from, file.begin() + to); }};
  const ReplayIndex whole = index_replay(sound_file());
  for (const auto& mishap : mishaps) {
    Bytes file = sound_file();
    mishap(file);
    const Verdict verdict = verify_replay(file);
    EXPECT_EQ(verdict.outcome, Outcome::failed);
    EXPECT_EQ(verdict.flaws.unreadable_records, 1);
    EXPECT_EQ(Ticks(verdict.ticks), whole.length - 1s);

    Playback playback(file, {});
    EXPECT_EQ(playback.warning(), "This replay is damaged at 0:01, and what was lost is skipped.");
    std::set<Tick> shown;
    watch(playback, [&](const Frame& frame) {
      shown.insert(frame.tick);
      EXPECT_GE(frame.bodies.size(), 4);
    });
    EXPECT_EQ(*shown.lower_bound(whole.chapters[1].tick), whole.chapters[2].tick);
    EXPECT_EQ(*shown.rbegin(), whole.chapters[0].tick + whole.length);
  }
}

TEST(ADamagedReplay, NeverShowsAMatchOnTheMapOfTheOneBefore) {
  Recording recording;
  recording.arena.run(1s);
  recording.arena.maps["second"] = open_map({20, 20});
  recording.arena.command("map second");
  Bytes file = recording.finished_after(2s);
  const ReplayIndex whole = index_replay(file);
  file[whole.chapters.back().opening.data() - file.data()] ^= 1;
  Playback playback(file, {});
  EXPECT_THAT(playback.warning(), HasSubstr("damaged"));
  EXPECT_LT(playback.length(), whole.length - 1s);
}

TEST(ADamagedReplay, LeavesOutAMatchWhoseMapCannotBeUnpacked) {
  const Bytes file = changed_file({.blocks = [](Bytes& out, BlockWriter& blocks) {
    const ReplayIndex index = index_replay(sound_file());
    const ReplayChapter& chapter = index.chapters[0];
    MatchOpening opening = read_opening(index, chapter);
    opening.bundle_hash = hash_bundle(bytes_of("no map"));
    blocks.append(out, BlockKind::bundle, bytes_of("no map"));
    blocks.append_opening(out, 2, encode_opening(opening));
    blocks.append_chapter(out, {2, chapter.tick, chapter.length, chapter.bytes});
  }});
  EXPECT_EQ(verify_replay(file).outcome, Outcome::failed);
  Playback playback(file, {});
  watch(playback);
  EXPECT_EQ(playback.length(), Playback(sound_file(), {}).length());
  EXPECT_THAT(playback.warning(), HasSubstr("damaged at 0:04"));
}

TEST(AChangedReplay, NamesTheTickAtWhichTheSimulationDiffersAndCanStillBeWatched) {
  const Bytes file = changed_file({.records = [](Bytes& records) {
    ByteView rest = records;
    std::optional<TaggedField> record;
    while ((record = take_field(rest))->key != bytes_key(step_record)) continue;
    records[record->bytes.data() - records.data() + 2] ^= 1;
  }});
  const Verdict verdict = verify_replay(file);
  EXPECT_EQ(verdict.outcome, Outcome::failed);
  EXPECT_THAT(verdict.reason, HasSubstr("At tick 61 "));
  EXPECT_EQ(Playback(file, {}).length(), Playback(sound_file(), {}).length());
}

TEST(AReplayFromALaterRelease, SkipsAndCountsUnknownRecordsAndBlocks) {
  const Bytes file = changed_file(
      {.records = [](Bytes& records) { TaggedWriter(records).bytes(1000, bytes_of("a door opened")); },
       .blocks = [](Bytes& out, BlockWriter& blocks) { blocks.append(out, BlockKind{99}, bytes_of("a thumbnail")); }});
  const Verdict verdict = verify_replay(file);
  EXPECT_TRUE(verdict.verified());
  EXPECT_EQ(verdict.flaws.unreadable_records, 2);
  EXPECT_THAT(Playback(file, {}).warning(), HasSubstr("need a newer Gridfire"));
}

TEST(AReplayFromALaterRelease, ShowsTheSameWithAFieldAddedToEveryRecord) {
  const auto add_fields = [](Bytes& fields) {
    TaggedWriter(fields).number(77, -5, 0, 0);
    TaggedWriter(fields).bytes(78, bytes_of("new"));
  };
  const auto extend_all = [&](Bytes& records) {
    const Bytes old = std::exchange(records, {});
    for (ByteView rest = old; const auto record = take_field(rest);) {
      Bytes fields(record->bytes.begin(), record->bytes.end());
      add_fields(fields);
      TaggedWriter(records).bytes(static_cast<int>(record->key / 2), fields);
    }
  };
  const Bytes file = changed_file({.opening = add_fields, .records = extend_all});
  EXPECT_EQ(summarise(transcribe_replay(file)), summarise(transcribe_replay(sound_file())));
  EXPECT_TRUE(verify_replay(file).verified());
}

TEST(AReplayFromALaterRelease, IsReadToItsEndWithoutBeingVerified) {
  const Bytes file = changed_file({.opening = [](Bytes& bytes) {
    MatchOpening opening = decode_opening(bytes).value();
    ++opening.simulation;
    bytes = encode_opening(opening);
  }});
  const Verdict verdict = verify_replay(file);
  EXPECT_EQ(verdict.outcome, Outcome::unverifiable);
  EXPECT_THAT(verdict.reason, HasSubstr("another simulation"));
  EXPECT_EQ(verdict.ticks, verify_replay(sound_file()).ticks);
}

TEST(AFileWithNothingToWatch, SaysWhy) {
  const auto refused_for = [](const Bytes& file, const char* words) {
    EXPECT_THAT([&] { Playback(file, {}); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  RecorderInMemory idle(max_replay_bytes);
  idle.recorder.finish();
  refused_for(idle.file, "nobody played");
  refused_for({}, "not a Gridfire replay");
  Bytes file = sound_file();
  refused_for({file.begin(), file.begin() + 50}, "cut short at its start");
  file[50] ^= 1;
  refused_for(file, "damaged at its start");
  ++file[replay_magic.size()];
  refused_for(file, "a newer Gridfire");
}

TEST(AnOpening, IsRefusedIfItsRulesUnpackOutOfAllProportion) {
  const MatchOpening opening = decode_opening(index_replay(sound_file()).chapters[0].opening).value();
  const auto opens_with_padding = [&](std::size_t padding) {
    Bytes rules = to_fields(opening.rules);
    TaggedWriter(rules).bytes(999, Bytes(padding));
    ChapterPacker packer;
    packer.add(rules);
    Bytes bytes;
    TaggedWriter(bytes).bytes(8, packer.finish());
    return decode_opening(bytes).has_value();
  };
  EXPECT_TRUE(opens_with_padding(1000));
  EXPECT_FALSE(opens_with_padding(std::size_t{8} << 20));
}

}  // namespace
}  // namespace gridfire
