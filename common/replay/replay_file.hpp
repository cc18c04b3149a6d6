#pragma once

#include <vector>

#include "common/protocol/messages.hpp"
#include "common/replay/records.hpp"

namespace gridfire {

/// Changes whenever an older file would no longer show, which includes any change to snapshots or messages.
constexpr int replay_version = 1;

constexpr Ticks chapter_length{ticks_per_second};

Bytes replay_header();
/// A record that ends in a checksum.
void append_block(Bytes& file, RecordKind kind, ByteView contents);

/// Where things are in a file, which it points into. Times count from the start of the file, over all its matches.
struct ReplayIndex {
  struct Opening {
    ByteView offer;
    ByteView setup;
    ByteView bundle;
    Ticks start{};

    [[nodiscard]] MapOffer read_offer() const;
  };

  struct Chapter {
    std::size_t opening = 0;
    Ticks start{};
    ByteView records;
  };

  enum class End : std::uint8_t { whole, cut_short, damaged };

  std::vector<Opening> openings;
  std::vector<Chapter> chapters;
  Ticks length{};
  End end = End::whole;
};

/// Reads up to the first block that is cut or damaged. Throws `Error` if `file` is not a replay of this version.
ReplayIndex index_replay(ByteView file);

}  // namespace gridfire
