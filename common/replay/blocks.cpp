#include "common/replay/blocks.hpp"

#include <bit>
#include <map>

#include "common/protocol/bundle.hpp"
#include "common/replay/records.hpp"

namespace gridfire {

void stored_fields(auto& io, ChapterBlock& m) {
  io.number(1, m.match, 0, INT64_MAX);
  io.number(2, m.tick, 0, latest_stored_tick);
  io.number(3, m.length, 1, max_chapter_length);
  io.bytes(4, m.frame);
}

namespace {

constexpr std::string_view signature{"GFREPLAY\2"};
static_assert(signature.starts_with(replay_magic) && signature.back() == replay_version);
constexpr std::string_view block_mark = "GFBK";

struct BlockHeader {
  std::array<char, 4> mark{};
  std::uint32_t kind = 0;
  std::uint32_t number = 0;  ///< From zero in each file, so that a block that has gone is missed.
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;  ///< The start of the BLAKE2b-256 hash of the contents.
  /// This check lets a reader trust `size` before it hashes anything.
  std::uint32_t check = 0;

  [[nodiscard]] std::uint32_t right_check() const {
    std::uint32_t sum = 1;
    for (const std::uint32_t word : {kind, number, size, checksum}) sum = std::rotl(sum ^ word, 13) * 0x9e3779b1;
    return sum;
  }
};
static_assert(sizeof(BlockHeader) == block_header_bytes && std::endian::native == std::endian::little);
using HeaderBytes = std::array<std::uint8_t, block_header_bytes>;

std::uint32_t checksum_of(const Digest& hash) { return std::bit_cast<std::array<std::uint32_t, 8>>(hash)[0]; }

std::optional<BlockHeader> header_at(ByteView bytes) {
  if (bytes.size() < block_header_bytes || !text_of(bytes).starts_with(block_mark)) return std::nullopt;
  HeaderBytes copy{};
  std::ranges::copy(bytes.first(copy.size()), copy.begin());
  const auto header = std::bit_cast<BlockHeader>(copy);
  return header.check == header.right_check() ? std::optional(header) : std::nullopt;
}

struct OpeningBlock {
  std::int64_t match = 0;
  ByteView opening;
};

void stored_fields(auto& io, OpeningBlock& m) {
  io.number(1, m.match, 0, INT64_MAX);
  io.bytes(2, m.opening);
}

class BlockIndexer {
 public:
  explicit BlockIndexer(ByteView file) : rest_(file) {
    // A power cut can leave zeros in place of the last blocks.
    const std::size_t zeros = file.size() - 1 - text_of(file).find_last_not_of('\0');
    while (rest_.size() > zeros && take_block(rest_.size() - zeros)) continue;
    index.flaws.cut_short = !ended_;
  }

  ReplayIndex index;

 private:
  /// Says whether there may be more. All that lies beyond the next `written` bytes is zeros.
  bool take_block(std::size_t written) {
    if (text_of(rest_).starts_with(signature)) {
      if (!ended_) index.flaws.add_damage(index.length);
      rest_ = rest_.subspan(signature.size());
      next_number_ = 0;
      ended_ = false;
      return true;
    }
    const auto header = header_at(rest_);
    if (!header) return (ended_ || written >= block_header_bytes) && skip_damage();
    ended_ = false;
    if (header->size > rest_.size() - block_header_bytes) return false;

    const ByteView contents = rest_.subspan(block_header_bytes, header->size);
    const Digest hash = hash_bundle(contents);
    const bool intact = checksum_of(hash) == header->checksum;
    if (!intact && written < block_header_bytes + contents.size()) return false;
    rest_ = rest_.subspan(block_header_bytes + contents.size());
    const bool in_turn = header->number == std::exchange(next_number_, header->number + 1) || resuming_;
    resuming_ = false;
    if (!in_turn) index.flaws.add_damage(index.length);
    if (!intact || !accept(header->kind, contents, hash)) index.flaws.add_damage(index.length);
    return true;
  }

  bool skip_damage() {
    index.flaws.add_damage(index.length);
    resuming_ = true;
    do {
      rest_ = rest_.subspan(std::min(text_of(rest_).find(block_mark, 1), rest_.size()));
    } while (!rest_.empty() && !header_at(rest_));
    return true;
  }

  bool accept(std::uint32_t kind, ByteView contents, const Digest& hash) {
    switch (kind) {
      case static_cast<int>(BlockKind::bundle):
        return bundles_.try_emplace(hash, contents), true;
      case static_cast<int>(BlockKind::opening):
        return accept_opening(contents);
      case static_cast<int>(BlockKind::chapter):
        return accept_chapter(contents);
      case static_cast<int>(BlockKind::end):
        return ended_ = true;
      default:
        return ++index.flaws.unreadable_records, true;
    }
  }

  bool accept_opening(ByteView contents) {
    const auto block = from_fields<OpeningBlock>(contents);
    // Each part of a match repeats its opening.
    if (block && match_ && block->match == match_->match && std::ranges::equal(block->opening, match_->opening))
      return true;
    match_.reset();
    const auto opening = block ? decode_opening(block->opening) : std::nullopt;
    if (!opening || !bundles_.contains(opening->bundle_hash)) return false;
    match_ = block;
    bundle_ = bundles_[opening->bundle_hash];
    return true;
  }

  bool accept_chapter(ByteView contents) {
    const auto block = from_fields<ChapterBlock>(contents);
    if (!block || !match_ || block->match != match_->match || block->length == Ticks{0}) return false;
    index.add({match_->opening, bundle_, block->tick, block->length, block->frame});
    return true;
  }

  ByteView rest_;
  std::uint32_t next_number_ = 0;
  bool ended_ = true;
  bool resuming_ = false;  ///< After damage, which has been counted.
  std::map<Digest, ByteView> bundles_;
  std::optional<OpeningBlock> match_;
  ByteView bundle_;
};

}  // namespace

void BlockWriter::append(Bytes& out, BlockKind kind, ByteView contents) {
  if (blocks_ == 0) out.insert(out.end(), signature.begin(), signature.end());
  BlockHeader header{.kind = static_cast<std::uint32_t>(kind),
                     .number = blocks_++,
                     .size = static_cast<std::uint32_t>(contents.size()),
                     .checksum = checksum_of(hash_bundle(contents))};
  std::ranges::copy(block_mark, header.mark.begin());
  header.check = header.right_check();
  const auto header_bytes = std::bit_cast<HeaderBytes>(header);
  out.insert(out.end(), header_bytes.begin(), header_bytes.end());
  out.insert(out.end(), contents.begin(), contents.end());
}

void BlockWriter::append_opening(Bytes& out, std::int64_t match, ByteView opening) {
  append(out, BlockKind::opening, to_fields(OpeningBlock{match, opening}));
}

void BlockWriter::append_chapter(Bytes& out, const ChapterBlock& chapter) {
  append(out, BlockKind::chapter, to_fields(chapter));
}

ReplayIndex index_blocks(ByteView file) { return BlockIndexer(file).index; }

}  // namespace gridfire
