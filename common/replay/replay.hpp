#pragma once

// A replay as its readers see it, whatever the version of its file. docs/reference/replays.md describes the files.

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "common/protocol/snapshot.hpp"
#include "common/replay/ballistics.hpp"
#include "common/replay/limits.hpp"

namespace gridfire {

/// The format that is written. A new kind of record or a new field does not change it.
constexpr int replay_version = 2;

/// What is missing from a file.
struct ReplayFlaws {
  bool cut_short = false;
  std::optional<Ticks> damaged_at;  ///< The first place, from the start of the file.
  /// Blocks and records that were skipped, because they are damaged or of a kind that this program does not know.
  std::int64_t unreadable_records = 0;

  void add_damage(Ticks at, int blocks = 1);
  /// Gives sentences for a person, or nothing for a file without flaws.
  [[nodiscard]] std::string describe() const;
};

struct MatchOpening {
  int simulation = 0;  ///< The version that played the match.
  int ballistics = ballistics_version;
  MapName map_name;
  Digest bundle_hash{};
  Tick start;
  Rules rules;
  ByteView setup;  ///< The rest of the match's setup, which only its own simulation can read.
};

/// Up to a second of a match, which can be shown without what came before.
struct ReplayChapter {
  ByteView opening;  ///< Chapters of one match point to the same bytes.
  ByteView bundle;
  Tick tick;  ///< The match's tick before the first step.
  Ticks length{};
  ByteView bytes;
  Ticks start{};  ///< From the start of the file, over all its matches. What is lost takes no time.

  [[nodiscard]] bool same_match(const ReplayChapter& other) const { return opening.data() == other.opening.data(); }
  /// Whether play between the two chapters is unbroken.
  [[nodiscard]] bool same_run(const ReplayChapter& other) const {
    return same_match(other) && tick - start == other.tick - other.start;
  }
};

/// Where things are in a file, which it points into.
struct ReplayIndex {
  int version = replay_version;
  std::vector<ReplayChapter> chapters;
  Ticks length{};
  /// Records inside chapters are not counted here, because only a `ChapterReader` meets them.
  ReplayFlaws flaws;

  void add(ReplayChapter chapter);
};

/// One tick passes. Like an order, it can be read only by the simulation that recorded it.
struct StepRecord {
  ByteView bytes;
};

struct OrderRecord {
  ByteView bytes;
};

/// Edits to the terrain, which were made on this tick.
struct EditsRecord {
  bool whole = false;  ///< They are all the cells that differ from the map, and are for a viewer who starts here.
  std::vector<Edit> edits;
};

struct UnreadableRecord {};

/// A view is of the whole world, and is valid until the next record is read. Every weapon and kind of enemy that a
/// record names is in the match's rules.
using ReplayRecord =
    std::variant<StepRecord, OrderRecord, const View*, Event, ServerMessage, EditsRecord, UnreadableRecord>;

class ChapterReader {
 public:
  virtual ~ChapterReader() = default;
  /// Gives the records in the order in which they happened, and then nothing.
  virtual std::optional<ReplayRecord> next() = 0;
};

/// Finds all that can be played, on both sides of any damage. Throws `Error` if `file` is no replay, or a newer one.
ReplayIndex index_replay(ByteView file);
MatchOpening read_opening(const ReplayIndex& index, const ReplayChapter& chapter);
/// `rules` are those of the chapter's opening, and must outlive the reader.
std::unique_ptr<ChapterReader> read_chapter(const ReplayIndex& index, const ReplayChapter& chapter, const Rules& rules);

}  // namespace gridfire
