// The verifier and the player, on real replays of both versions whose records are changed under good checksums.

#include "common/replay/replay.hpp"

#include "client/session/playback.hpp"
#include "common/io/files.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/blocks.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/tagged.hpp"
#include "common/replay/v1/format.hpp"
#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

/// A record, and the chapter that it is in. The first two parts of a replay are its bundle and its opening.
struct Part {
  std::size_t chapter = 0;
  int kind = 0;
  Bytes bytes;
};

/// The first two chapters of a replay.
struct Specimen {
  explicit Specimen(Bytes bytes) : file(std::move(bytes)), index(index_replay(file)) {
    index.chapters.resize(2);
    add(0, 0, index.chapters[0].bundle);
    add(0, 0, index.chapters[0].opening);
    for (const std::size_t chapter : {0, 1}) {
      ByteView rest = index.chapters[chapter].bytes;
      if (index.version == 1) {
        while (const auto record = take_v1_record(rest)) add(chapter, static_cast<int>(record->kind), record->bytes);
        continue;
      }
      const Bytes records = unpack_records(rest).value();
      for (rest = records; const auto record = take_field(rest);)
        add(chapter, static_cast<int>(record->key / 2), record->bytes);
    }
  }

  void add(std::size_t chapter, int kind, ByteView bytes) {
    parts.push_back({chapter, kind, {bytes.begin(), bytes.end()}});
  }

  Bytes file;
  ReplayIndex index;
  std::vector<Part> parts;
};

Bytes record_a_match() {
  Bytes file;
  Recorder recorder([&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
  HostSettings settings = quiet_settings();
  settings.bots = 3;
  settings.match = {.enemies = 2, .player_slots = 4};
  Arena arena(open_map({14, 10}, 5), settings, 1, &recorder);
  arena.join({.style = Style::roam});
  arena.run(1500ms);
  recorder.finish();
  return file;
}

void append_v1_record(Bytes& out, int kind, ByteView bytes) {
  out.push_back(static_cast<std::uint8_t>(kind));
  append_unsigned(out, bytes.size());
  out.insert(out.end(), bytes.begin(), bytes.end());
}

Bytes as_version_1(const std::vector<Part>& parts) {
  Bytes file(replay_magic.begin(), replay_magic.end());
  file.push_back(1);
  const auto append_block = [&](V1Kind kind, Bytes contents) {
    const Digest hash = hash_bundle(contents);
    contents.insert(contents.end(), hash.begin(), hash.begin() + 4);
    append_v1_record(file, static_cast<int>(kind), contents);
  };
  Bytes opening;
  std::array<Bytes, 2> chapters;
  append_v1_record(opening, static_cast<int>(V1Kind::message), parts[1].bytes);
  for (const Part& part : std::span(parts).subspan(2)) append_v1_record(chapters[part.chapter], part.kind, part.bytes);
  append_block(V1Kind::bundle, parts[0].bytes);
  append_block(V1Kind::opening, opening);
  for (const Bytes& records : chapters) append_block(V1Kind::chapter, records);
  return file;
}

Bytes as_version_2(const std::vector<Part>& parts, const ReplayIndex& index) {
  Bytes file;
  BlockWriter blocks;
  std::array<Bytes, 2> chapters;
  for (const Part& part : std::span(parts).subspan(2))
    TaggedWriter(chapters[part.chapter]).bytes(part.kind, part.bytes);
  blocks.append(file, BlockKind::bundle, parts[0].bytes);
  blocks.append_opening(file, 1, parts[1].bytes);
  ChapterPacker packer;
  for (const std::size_t chapter : {0, 1}) {
    packer.add(chapters[chapter]);
    blocks.append_chapter(file, {1, index.chapters[chapter].tick, index.chapters[chapter].length, packer.finish()});
  }
  blocks.append(file, BlockKind::end, {});
  return file;
}

void watch(Bytes file) {
  Instant now{1h};
  Playback playback(std::move(file), now);
  for (int step = 0; step < 24; ++step) {
    playback.update(now += 80ms);
    require(playback.frame().map != nullptr && playback.position() <= playback.length());
    if (step == 20) playback.seek(playback.length() / 2);
    if (step == 22) playback.follow_next(-1);
  }
}

void read_replay(FuzzedDataProvider& input) {
  static const Specimen released(
      read_file(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/replays/campaign.replay", max_replay_bytes));
  static const Specimen fresh(record_a_match());
  const Specimen& specimen = input.ConsumeBool() ? released : fresh;
  std::vector<Part> parts = specimen.parts;
  const bool undisturbed = input.remaining_bytes() == 0;
  for (int change = 0; change < 16 && input.remaining_bytes() > 4; ++change) {
    const auto pick = [&](int first) {
      return parts.begin() + input.ConsumeIntegralInRange<std::ptrdiff_t>(first, std::ssize(parts) - 1);
    };
    const int action = input.ConsumeIntegralInRange(0, 7);
    if (action < 6) disturb(pick(0)->bytes, input);
    if (action == 6) parts.insert(pick(2), Part(*pick(2)));
    if (action == 7) parts.erase(pick(2));
  }
  Bytes file = &specimen == &released ? as_version_1(parts) : as_version_2(parts, specimen.index);
  if (input.remaining_bytes() == 4) disturb(file, input);

  Verdict verdict{.outcome = Verdict::Outcome::failed};
  refusal_of([&] { verdict = verify_replay(file); });
  const bool watched = refusal_of([&] { watch(file); }) == "accepted";
  const auto sound = &specimen == &released ? Verdict::Outcome::unverifiable : Verdict::Outcome::verified;
  require(!undisturbed || (verdict.outcome == sound && watched));
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::read_replay(input);
  return 0;
}
