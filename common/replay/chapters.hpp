#pragma once

#include "common/replay/limits.hpp"
#include "common/replay/replay.hpp"

struct ZSTD_CCtx_s;

namespace gridfire {

/// Compresses a chapter's records as they come, so that no one tick pays for them all.
class ChapterPacker {
 public:
  ChapterPacker();

  void add(ByteView records);
  /// Gives one zstd frame, and starts the next.
  Bytes finish();

 private:
  void compress(ByteView records, bool last);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  Bytes frame_;
  std::size_t used_ = 0;
};

/// Gives the records of a frame, or nothing if it is not whole or holds more than `limit`.
std::optional<Bytes> unpack_records(ByteView frame, std::size_t limit = max_chapter_bytes);
std::unique_ptr<ChapterReader> unpack_chapter(const ReplayChapter& chapter, const Rules& rules);

}  // namespace gridfire
