#pragma once

// The game's types as the records of a replay. No width in them follows from a limit of the game or from the wire.

#include "common/replay/replay.hpp"
#include "common/replay/tagged.hpp"

namespace gridfire {

/// The tags of a chapter's records.
enum RecordTag : std::uint8_t {
  step_record = 1,
  order_record,
  view_record,
  shot_record,
  death_record,
  blast_record,
  introduction_record,
  match_state_record,
  scoreboard_record,
  kill_record,
  milestone_record,
  chat_record,
  effect_record,
  edits_record,
  terrain_record,
};

/// No stored spot lies further along either axis.
constexpr int furthest_spot = spot_of({tiles(max_map_side), {}}).x - 1;

Bytes encode_opening(const MatchOpening& opening);
std::optional<MatchOpening> decode_opening(ByteView bytes);

/// These append one record, or nothing for a kind that a replay does not hold.
void append_record(Bytes& out, const ServerMessage& message);
void append_record(Bytes& out, const Event& event);
void append_record(Bytes& out, const EditsRecord& record);
/// Reads an event or edits, which happened on `tick`, or a message.
ReplayRecord decode_record(const TaggedField& record, Tick tick, const Rules& rules);

/// A body's state as numbers, whose positions are stored. A new one goes last, and zero must mean what its absence did.
using StateNumbers = std::array<std::int64_t, 9>;
StateNumbers numbers_of(const BodyState& state);
/// Gives nothing for a state that is out of range, or that names what `rules` lacks.
std::optional<BodyState> state_of(const StateNumbers& numbers, const Rules& rules);

}  // namespace gridfire
