#pragma once

// The records of a replay that only a server reads.

#include "common/core/bytes.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// All of a setup that the map's offer lacks. To read it, `setup` must hold the offer's rules.
Bytes write_setup(const MatchSetup& setup);
bool read_setup(ByteView bytes, MatchSetup& setup);

Bytes write_order(Order order);
/// Nothing also for an order that names a slot or a weapon that `world` lacks.
std::optional<Order> read_order(ByteView bytes, const World& world);

}  // namespace gridfire
