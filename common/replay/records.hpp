#pragma once

// A replay is a header and then blocks, and a block is made of records. docs/replays.md has the layout.

#include <optional>

#include "common/core/bytes.hpp"

namespace gridfire {

enum class RecordKind : std::uint8_t {
  // Blocks.
  bundle = 1,  ///< A map, before the first match on it.
  opening,     ///< A match starts: a `message` that offers its map, and a `setup`.
  chapter,     ///< Up to a second of that match, which can be shown without what came before.
  // What is watched.
  message,   ///< A `ServerMessage`.
  snapshot,  ///< Of the whole world. A chapter's first is a keyframe.
  // What is verified.
  setup,
  order,
  step,  ///< One tick passes: its hash and its inputs.
};

struct Record {
  RecordKind kind{};
  ByteView bytes;
};

void append_record(Bytes& out, RecordKind kind, ByteView bytes);
/// Takes the first record off `bytes`. Nothing, and no change, if there is not a whole one.
std::optional<Record> take_record(ByteView& bytes);

}  // namespace gridfire
