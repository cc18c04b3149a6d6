#pragma once

// The bodies of a snapshot: a merge of two lists that are sorted by id.

#include "common/protocol/fields.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// A body that the reader knows nothing of, but for its id. Its place is an offset from `eye`.
template <class Archive>
void whole_body(Archive& archive, Body& body, Spot eye) {
  offset<8>(archive, body.spot, eye);
  archive(as<WireByte>(body.facing), body.state);
}

void write_bodies(WireWriter& out, View& view, Baselines baselines, Spot eye);
/// `view.tick` must be set.
void read_bodies(WireReader& in, View& view, Baselines baselines, Spot eye);

}  // namespace gridfire
