#include "server/recording/replay_output.hpp"

#include "common/protocol/bundle.hpp"
#include "common/replay/records.hpp"

namespace gridfire {
namespace {

/// What a chapter's block and the end mark take beside the chapter's frame.
constexpr std::size_t chapter_overhead = 2 * block_header_bytes + 32;

}  // namespace

ReplayOutput::ReplayOutput(Recorder::Append append, std::size_t max_bytes, std::optional<Recorder::Series> series)
    : append_(std::move(append)), max_bytes_(std::min(max_bytes, max_replay_bytes)), series_(std::move(series)) {}

void ReplayOutput::begin_match(MatchOpening opening, ByteView bundle) {
  if (series_) end_file();
  ++match_;
  resumes_at_ = opening.start;
  bundle_.assign(bundle.begin(), bundle.end());
  bundle_hash_ = opening.bundle_hash = hash_bundle(bundle);
  opening_ = encode_opening(opening);
  // A series waits for a chapter, so that a match that nobody plays leaves no file.
  if (!series_) write(std::nullopt);
}

void ReplayOutput::add_chapter(Tick tick, Ticks length, ByteView frame) {
  if (series_ && file_.size > 0) {
    const bool failed = series_->file_failed();
    const std::size_t room = std::max(max_bytes_, 2 * (bundle_.size() + opening_.size()));
    if (failed || file_.size + frame.size() + chapter_overhead > room) end_file();
    if (failed) resumes_at_ = tick + Recorder::retry_interval;
  }
  if (tick >= resumes_at_) write(ChapterBlock{match_, tick, length, frame});
}

void ReplayOutput::write(const std::optional<ChapterBlock>& chapter) {
  if (finished_) return;
  Bytes bytes;
  BlockWriter blocks = file_.blocks;
  if (file_.bundles.insert(bundle_hash_).second) blocks.append(bytes, BlockKind::bundle, bundle_);
  if (std::exchange(file_.match, match_) != match_) blocks.append_opening(bytes, match_, opening_);
  if (chapter) blocks.append_chapter(bytes, *chapter);
  full_ = !series_ && file_.size + bytes.size() + block_header_bytes > max_bytes_;
  if (full_) return finish();
  file_.blocks = blocks;
  file_.size += bytes.size();
  append_(bytes);
}

void ReplayOutput::end_file() {
  if (series_ && file_.size == 0) return;
  Bytes bytes;
  std::exchange(file_, {}).blocks.append(bytes, BlockKind::end, {});
  append_(bytes);
  if (series_) series_->end_file();
}

void ReplayOutput::finish() {
  if (!std::exchange(finished_, true)) end_file();
}

}  // namespace gridfire
