#include "common/replay/chapters.hpp"

#include <zstd.h>

#include "common/replay/view_track.hpp"

namespace gridfire {
namespace {

class PackedChapterReader final : public ChapterReader {
 public:
  PackedChapterReader(const ReplayChapter& chapter, const Rules& rules)
      : rules_(rules),
        records_(unpack_records(chapter.bytes).value_or(Bytes())),
        tick_(chapter.tick),
        end_(chapter.tick + chapter.length) {}

  std::optional<ReplayRecord> next() override {
    const auto record = take_field(unread_);
    if (!record) {
      if (unread_.empty() && tick_ == end_) return std::nullopt;
      unread_ = {};
      tick_ = end_;
      return UnreadableRecord{};
    }
    if (record->key == bytes_key(order_record)) return OrderRecord{record->bytes};
    if (record->key == bytes_key(step_record) && tick_ < end_) {
      tick_ += Ticks{1};
      return StepRecord{record->bytes};
    }
    if (record->key != bytes_key(view_record)) return decode_record(*record, tick_, rules_);
    const View* view = views_.read(record->bytes, tick_, rules_);
    return view != nullptr ? ReplayRecord(view) : UnreadableRecord{};
  }

 private:
  const Rules& rules_;
  Bytes records_;
  ByteView unread_ = records_;
  Tick tick_;
  Tick end_;
  ViewTrack views_;
};

}  // namespace

ChapterPacker::ChapterPacker() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
}

void ChapterPacker::compress(ByteView records, bool last) {
  ZSTD_inBuffer in{records.data(), records.size(), 0};
  for (std::size_t unflushed = 1; in.pos < in.size || (last && unflushed > 0);) {
    if (used_ == frame_.size()) frame_.resize(2 * used_ + 4096);
    ZSTD_outBuffer out{frame_.data(), frame_.size(), used_};
    unflushed = ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
    // With these parameters, nothing but memory can fail.
    if (ZSTD_isError(unflushed) != 0) throw std::bad_alloc();
    used_ = out.pos;
  }
}

void ChapterPacker::add(ByteView records) { compress(records, false); }

Bytes ChapterPacker::finish() {
  compress({}, true);
  return {frame_.data(), frame_.data() + std::exchange(used_, 0)};
}

std::optional<Bytes> unpack_records(ByteView frame, std::size_t limit) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, 23);
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  Bytes records;
  while (records.size() < limit) {
    const std::size_t had = records.size();
    records.resize(std::min(2 * had + 4 * frame.size() + 4096, limit));
    ZSTD_outBuffer out{records.data(), records.size(), had};
    const std::size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
    records.resize(out.pos);
    if (wanted == 0) return records;
    if (ZSTD_isError(wanted) != 0 || out.pos < out.size) break;
  }
  return std::nullopt;
}

std::unique_ptr<ChapterReader> unpack_chapter(const ReplayChapter& chapter, const Rules& rules) {
  return std::make_unique<PackedChapterReader>(chapter, rules);
}

}  // namespace gridfire
