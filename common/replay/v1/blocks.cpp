#include <sodium.h>

#include <map>
#include <utility>

#include "common/core/v1_bits.hpp"
#include "common/replay/v1/format.hpp"

namespace gridfire {
namespace {

class V1Indexer {
 public:
  void add(const V1Record& block) {
    if (accept(block)) return;
    ++index.damaged_at_end;
    // What was lost may have opened a match, and its chapters must not be shown on the last one's map.
    if (block.kind != V1Kind::chapter) opening_ = {};
  }

  V1Index index;

 private:
  bool accept(const V1Record& block) {
    if (block.bytes.size() < 4) return false;
    ByteView contents = block.bytes.first(block.bytes.size() - 4);
    std::array<std::uint8_t, 32> hash{};
    crypto_generichash_blake2b(hash.data(), hash.size(), contents.data(), contents.size(), nullptr, 0);
    if (!std::ranges::equal(block.bytes.last(4), ByteView(hash).first(4))) return false;
    if (block.kind == V1Kind::chapter) return accept_chapter(contents);
    if (block.kind == V1Kind::bundle) return bundles_.insert_or_assign(hash, contents), true;

    const auto offer = block.kind == V1Kind::opening ? take_v1_record(contents) : std::nullopt;
    const auto opening = offer ? read_v1_opening(offer->bytes) : std::nullopt;
    if (!opening || !bundles_.contains(opening->bundle_hash)) return false;
    opening_ = offer->bytes;
    bundle_ = bundles_[opening->bundle_hash];
    tick_ = opening->start;
    return true;
  }

  bool accept_chapter(ByteView records) {
    int steps = 0;
    int lost_ticks = 0;
    ByteView rest = records;
    while (const auto record = take_v1_record(rest)) {
      steps += record->kind == V1Kind::step ? 1 : 0;
      // A snapshot follows the first step, and has the low 16 bits of its tick after three others.
      if (record->kind == V1Kind::snapshot && steps == 1) {
        lost_ticks = static_cast<int>(((V1Bits(record->bytes).wide(19) >> 3) - 1 - tick_) & 0xffff);
      }
    }
    if (!rest.empty() || opening_.empty() || steps == 0 || steps > 60) return false;
    const int damaged = std::max(std::exchange(index.damaged_at_end, 0), lost_ticks > 0 ? 1 : 0);
    index.chapters.push_back({opening_, bundle_, tick_ + lost_ticks, steps, records, damaged});
    tick_ += lost_ticks + steps;
    return true;
  }

  std::map<std::array<std::uint8_t, 32>, ByteView> bundles_;
  ByteView opening_;
  ByteView bundle_;
  std::int64_t tick_ = 0;
};

}  // namespace

std::optional<V1Record> take_v1_record(ByteView& bytes) {
  std::uint64_t size = 0;
  for (std::size_t at = 1; at < bytes.size() && at <= 5; ++at) {
    size |= std::uint64_t{bytes[at] & 0x7fU} << (7 * (at - 1));
    if ((bytes[at] & 0x80) != 0) continue;
    const ByteView rest = bytes.subspan(at + 1);
    if (size > rest.size()) break;
    const V1Record record{static_cast<V1Kind>(bytes[0]), rest.first(size)};
    bytes = rest.subspan(size);
    return record;
  }
  return std::nullopt;
}

V1Index index_v1(ByteView blocks) {
  // A power cut can leave zeros in place of the last blocks.
  const auto zeros = static_cast<std::size_t>(
      std::find_if(blocks.rbegin(), blocks.rend(), [](int byte) { return byte != 0; }) - blocks.rbegin());
  V1Indexer indexer;
  while (blocks.size() > zeros) {
    const auto block = take_v1_record(blocks);
    if (!block) break;
    indexer.add(*block);
  }
  indexer.index.cut_short = !blocks.empty();
  return std::move(indexer.index);
}

}  // namespace gridfire
