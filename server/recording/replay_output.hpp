#pragma once

#include <set>

#include "common/replay/blocks.hpp"
#include "server/recording/recorder.hpp"

namespace gridfire {

/// Puts a recording's chapters into files, each of which gets the map and the opening that it needs.
class ReplayOutput {
 public:
  ReplayOutput(Recorder::Append append, std::size_t max_bytes, std::optional<Recorder::Series> series);

  /// Fills in the bundle's hash.
  void begin_match(MatchOpening opening, ByteView bundle);
  void add_chapter(Tick tick, Ticks length, ByteView frame);
  void finish();

  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] bool full() const { return full_; }

 private:
  struct File {
    BlockWriter blocks;
    std::size_t size = 0;
    std::int64_t match = 0;  ///< The last one that it has opened.
    std::set<Digest> bundles;
  };

  void write(const std::optional<ChapterBlock>& chapter);
  void end_file();

  Recorder::Append append_;
  std::size_t max_bytes_;
  std::optional<Recorder::Series> series_;
  File file_;
  Tick resumes_at_;
  bool finished_ = false;
  bool full_ = false;

  std::int64_t match_ = 0;
  Bytes opening_;
  Bytes bundle_;
  Digest bundle_hash_{};
};

}  // namespace gridfire
