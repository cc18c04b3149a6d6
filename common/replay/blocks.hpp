#pragma once

// The outer layer of a replay of version 2: a signature, and then blocks that can be found again after damage.

#include "common/replay/replay.hpp"

namespace gridfire {

constexpr std::string_view replay_magic = "GFREPLAY";
constexpr std::size_t block_header_bytes = 24;

enum class BlockKind : std::uint8_t { bundle = 1, opening, chapter, end };

/// What a chapter's block holds.
struct ChapterBlock {
  /// Counts the matches of one recording. It keeps a chapter from being shown on another's map if its opening is lost.
  std::int64_t match = 0;
  Tick tick;
  Ticks length{};
  ByteView frame;
};

/// Makes the bytes of one file, a block at a time.
class BlockWriter {
 public:
  /// The first block comes with the file's signature.
  void append(Bytes& out, BlockKind kind, ByteView contents);
  void append_opening(Bytes& out, std::int64_t match, ByteView opening);
  void append_chapter(Bytes& out, const ChapterBlock& chapter);

 private:
  std::uint32_t blocks_ = 0;
};

/// `file` may also be several files, one after the other, such as the parts of a long match.
ReplayIndex index_blocks(ByteView file);

}  // namespace gridfire
