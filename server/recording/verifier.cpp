#include "server/recording/verifier.hpp"

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "common/replay/replay_file.hpp"
#include "common/replay/tracks.hpp"
#include "server/recording/match_records.hpp"

namespace gridfire {
namespace {

[[noreturn]] void report_damage(std::int64_t ticks) {
  throw Error("The replay is damaged after tick {}. It can still be watched up to there.", ticks);
}

Match reopen_match(const ReplayIndex::Opening& opening) {
  const MapOffer offer = opening.read_offer();
  MatchSetup setup{
      .map = std::make_shared<Map>(unpack_bundle(opening.bundle)), .rules = offer.rules, .start = offer.now};
  if (!read_setup(opening.setup, setup)) report_damage(opening.start.count());
  return Match(std::move(setup));
}

void verify_chapter(ByteView records, Match& match, StepTrack& steps, Verdict& verdict) {
  while (const auto record = take_record(records)) {
    if (record->kind == RecordKind::order) {
      const auto order = read_order(record->bytes, match.world());
      if (!order) report_damage(verdict.ticks);
      match.apply(*order);
    } else if (record->kind == RecordKind::step) {
      const auto recorded = steps.read(record->bytes);
      if (!recorded) report_damage(verdict.ticks);
      match.step(steps.inputs());
      ++verdict.ticks;
      verdict.state_hash = match.state_hash();
      if (static_cast<std::uint32_t>(verdict.state_hash) != *recorded) {
        throw Error(
            "At tick {} the simulation differs from the recording, which was changed or made by another version of "
            "Gridfire. It can still be watched.",
            verdict.ticks);
      }
    }
  }
}

}  // namespace

Verdict verify_replay(ByteView file) {
  const ReplayIndex index = index_replay(file);
  Verdict verdict{.cut_short = index.end == ReplayIndex::End::cut_short};
  for (auto chapter = index.chapters.begin(); chapter != index.chapters.end(); ++verdict.matches) {
    const std::size_t opening = chapter->opening;
    Match match = reopen_match(index.openings[opening]);
    StepTrack steps(match.world().players.size());
    for (; chapter != index.chapters.end() && chapter->opening == opening; ++chapter) {
      verify_chapter(chapter->records, match, steps, verdict);
    }
  }
  if (index.end == ReplayIndex::End::damaged) report_damage(verdict.ticks);
  return verdict;
}

}  // namespace gridfire
