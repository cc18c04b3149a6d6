#pragma once

// The bodies of a snapshot are sent as a merge of two lists that are sorted by id.

#include "common/protocol/fields.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// Sends a body of which the reader knows only the id. Its place is an offset from `eye`.
template <class Archive>
void whole_body(Archive& archive, Body& body, Spot eye, const Rules& rules) {
  offset<8>(archive, body.spot, eye);
  archive(as<WireByte>(body.facing));
  state_fields(archive, body.state, rules);
}

void write_bodies(WireWriter& out, View& view, Baselines baselines, Spot eye, const Rules& rules);
/// `view.tick` must be set.
void read_bodies(WireReader& in, View& view, Baselines baselines, Spot eye, const Rules& rules);

}  // namespace gridfire
