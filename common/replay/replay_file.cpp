#include "common/replay/replay_file.hpp"

#include <algorithm>
#include <map>

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"

namespace gridfire {
namespace {

constexpr std::string_view replay_magic = "GFREPLAY";
constexpr std::size_t checksum_size = 4;

std::optional<MapOffer> offer_in(ByteView bytes) {
  const auto message = from_bytes<ServerMessage>(bytes);
  const auto* offer = message ? std::get_if<MapOffer>(&*message) : nullptr;
  return offer != nullptr ? std::optional(*offer) : std::nullopt;
}

class Indexer {
 public:
  /// False if the block is damaged.
  bool add(const Record& block) {
    if (block.bytes.size() < checksum_size) return false;
    const ByteView contents = block.bytes.subspan(0, block.bytes.size() - checksum_size);
    const Digest hash = hash_bundle(contents);
    if (!std::ranges::equal(block.bytes.last(checksum_size), ByteView(hash).first(checksum_size))) return false;
    if (block.kind == RecordKind::opening) return add_opening(contents);
    if (block.kind == RecordKind::chapter) return add_chapter(contents);
    bundles_[hash] = contents;
    return block.kind == RecordKind::bundle;
  }

  ReplayIndex index;

 private:
  bool add_opening(ByteView records) {
    const auto message = take_record(records);
    const auto setup = take_record(records);
    const auto offer = setup ? offer_in(message->bytes) : std::nullopt;
    if (!offer || !bundles_.contains(offer->hash)) return false;
    index.openings.push_back({message->bytes, setup->bytes, bundles_[offer->hash], index.length});
    return true;
  }

  bool add_chapter(ByteView records) {
    Ticks length{};
    ByteView rest = records;
    while (const auto record = take_record(rest)) length += Ticks{record->kind == RecordKind::step ? 1 : 0};
    if (!rest.empty() || index.openings.empty() || length == Ticks{0} || length > chapter_length) return false;
    index.chapters.push_back({index.openings.size() - 1, index.length, records});
    index.length += length;
    return true;
  }

  std::map<Digest, ByteView> bundles_;
};

}  // namespace

Bytes replay_header() {
  Bytes header(replay_magic.begin(), replay_magic.end());
  header.push_back(replay_version);
  return header;
}

void append_block(Bytes& file, RecordKind kind, ByteView contents) {
  Bytes block(contents.begin(), contents.end());
  const Digest hash = hash_bundle(contents);
  block.insert(block.end(), hash.begin(), hash.begin() + checksum_size);
  append_record(file, kind, block);
}

MapOffer ReplayIndex::Opening::read_offer() const { return offer_in(offer).value(); }

ReplayIndex index_replay(ByteView file) {
  if (!text_of(file).starts_with(replay_magic) || file.size() == replay_magic.size()) {
    throw Error("This is not a Gridfire replay. Make one with gridfire-server --record FILE.");
  }
  if (const int version = file[replay_magic.size()]; version != replay_version) {
    throw Error("This replay is of format {}, and this program reads format {}. Open it with {} Gridfire.", version,
                replay_version, version > replay_version ? "a newer" : "an older");
  }
  Indexer indexer;
  for (ByteView rest = file.subspan(replay_magic.size() + 1); !rest.empty();) {
    // A power cut can leave zeros in place of the last blocks.
    const auto block = std::ranges::all_of(rest, std::logical_not()) ? std::nullopt : take_record(rest);
    if (block && indexer.add(*block)) continue;
    indexer.index.end = block ? ReplayIndex::End::damaged : ReplayIndex::End::cut_short;
    break;
  }
  return std::move(indexer.index);
}

}  // namespace gridfire
