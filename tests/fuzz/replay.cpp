// The verifier and the player, on a real replay whose records are changed under good checksums.

#include "client/session/playback.hpp"
#include "common/replay/replay_file.hpp"
#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

/// A record, and the block that it is in. A bundle is not made of records, and counts as one.
struct Part {
  RecordKind block{};
  bool ends_block = false;
  RecordKind kind{};
  Bytes bytes;
};

Bytes record_two_matches() {
  Bytes file;
  Recorder recorder([&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
  HostSettings settings = quiet_settings();
  settings.bots = 3;
  settings.match = {.enemies = 2, .player_slots = 4};
  Arena arena(open_map({14, 10}, 5), settings, 1, &recorder);
  arena.join({.style = Style::roam});
  arena.run(1100ms);
  arena.command("mode campaign");
  arena.run(200ms);
  recorder.flush();
  return file;
}

std::vector<Part> take_apart(ByteView file) {
  std::vector<Part> parts;
  for (ByteView blocks = file.subspan(replay_header().size()); const auto block = take_record(blocks);) {
    ByteView records = block->bytes.first(block->bytes.size() - 4);
    if (block->kind == RecordKind::bundle) {
      parts.push_back({block->kind, true, block->kind, Bytes(records.begin(), records.end())});
      continue;
    }
    while (const auto record = take_record(records)) {
      parts.push_back({block->kind, records.empty(), record->kind, Bytes(record->bytes.begin(), record->bytes.end())});
    }
  }
  return parts;
}

Bytes put_together(const std::vector<Part>& parts) {
  Bytes file = replay_header();
  Bytes records;
  for (const Part& part : parts) {
    if (part.block == RecordKind::bundle) {
      append_block(file, part.block, part.bytes);
      continue;
    }
    append_record(records, part.kind, part.bytes);
    if (part.ends_block) append_block(file, part.block, std::exchange(records, {}));
  }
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
  static const std::vector<Part> sound = take_apart(record_two_matches());
  std::vector<Part> parts = sound;
  const bool undisturbed = input.remaining_bytes() == 0;
  for (int change = 0; change < 16 && input.remaining_bytes() > 4; ++change) {
    const auto pick = [&] { return parts.begin() + input.ConsumeIntegral<std::uint8_t>() % std::ssize(parts); };
    const int action = input.ConsumeIntegralInRange(0, 7);
    const auto part = pick();
    if (action < 6) disturb(part->bytes, input);
    if (action == 6) parts.insert(pick(), Part(*part));
    if (action == 7) parts.erase(part);
  }
  Bytes file = put_together(parts);
  if (input.remaining_bytes() == 4) disturb(file, input);

  const bool verified = refusal_of([&] { verify_replay(file); }) == "accepted";
  const bool watched = refusal_of([&] { watch(file); }) == "accepted";
  require(!undisturbed || (verified && watched));
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::read_replay(input);
  return 0;
}
