#pragma once

#include <span>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/rules/avatar.hpp"
#include "common/rules/event.hpp"
#include "common/rules/presence.hpp"

namespace gridfire {

/// The oldest that a baseline or an event can be.
constexpr Ticks max_snapshot_age{63};
constexpr int event_numbers = 1024;

/// The bodies that one client was sent for one tick.
struct View {
  Tick tick = Tick::min();
  std::vector<Body> bodies;  ///< By id.

  [[nodiscard]] const Body* find(EntityId id) const {
    if (bodies.empty()) return nullptr;
    // A binary search whose steps are sums and not branches, as half of those would be mispredicted.
    const Body* found = bodies.data();
    for (std::size_t left = bodies.size(); left > 1; left -= left / 2) {
      found += found[left / 2].id <= id ? left / 2 : 0;
    }
    return found->id == id ? found : nullptr;
  }

  friend bool operator==(const View&, const View&) = default;
};

/// Views that the client has acknowledged. A snapshot is the difference from where they predict each body to be: on
/// the line through both, or where it was if only `newer` has it. Without either it is a keyframe.
struct Baselines {
  const View* newer = nullptr;
  const View* older = nullptr;
};

/// A player with no body to steer.
struct Onlooker {
  Presence presence = Presence::spectating;  ///< Is `spectating`, `downed` or `dead`.
  Team team = Team::none;
  EntityId watching = nobody;
  Spot eye;
  int respawn_seconds = 0;

  friend bool operator==(const Onlooker&, const Onlooker&) = default;
};

/// An event may arrive more than once. Its number and tick identify it.
struct NumberedEvent {
  int number = 0;  ///< Modulo `event_numbers`.
  Event event;

  friend bool operator==(const NumberedEvent&, const NumberedEvent&) = default;
};

/// Says how long before it was needed an input reached the server. The client sets its clock by this.
struct InputTiming {
  static constexpr Ticks reach{32};  ///< From the snapshot's tick to `tick`, either way.
  static constexpr std::chrono::milliseconds most_early = 1s;

  Tick tick;
  std::chrono::milliseconds early{};  ///< Below zero, the input was late.

  friend bool operator==(const InputTiming&, const InputTiming&) = default;
};

/// The unreliable payload from the server.
struct Snapshot {
  /// Of the inputs that arrived since the last snapshot, the one with the least time to spare.
  std::optional<InputTiming> input_timing;
  std::variant<Avatar, Onlooker> self;
  std::optional<Offer> offer;
  int respawn_seconds = 0;  ///< It is sent for an avatar that crawls. An onlooker has its own.
  EditRun edits;            ///< All that the client has not acknowledged.
  View view;
  std::vector<NumberedEvent> events;  ///< In the order of their numbers.

  [[nodiscard]] Spot eye() const;

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

struct WrittenSnapshot {
  ByteView bytes;               ///< Empty if the bodies did not fit.
  std::size_t body_bytes = 0;   ///< What all but the events took, or would have taken.
  std::size_t event_count = 0;  ///< As many of the first events as there was room for.
};

/// Leaves `snapshot` as it is; it is not const because reading and writing share their code.
WrittenSnapshot write_snapshot(Snapshot& snapshot, Baselines baselines, const Rules& rules, ByteSpan out);

/// Gives the view of a tick, or null if it is not kept.
using FindView = std::function<const View*(Tick)>;

enum class SnapshotRead : std::uint8_t { ok, no_baseline, malformed };

/// Reads into `snapshot`, reusing its memory. `near` is about the tick
/// that is expected. One without its baseline still gives its tick and its edits. A snapshot that names a weapon or an
/// enemy that `rules` lacks is malformed.
SnapshotRead read_snapshot(ByteView bytes, Tick near, const FindView& find_view, const Rules& rules,
                           Snapshot& snapshot);

}  // namespace gridfire
