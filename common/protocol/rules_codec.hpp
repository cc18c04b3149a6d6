#pragma once

// The catalogue, as a `MapOffer` carries it.

#include "common/rules/rules.hpp"

namespace gridfire {

class WireReader;
class WireWriter;

/// This leaves room for the rest of an offer in the largest message.
constexpr std::size_t max_catalogue_bytes = 16'000;

void save(WireWriter& out, const Rules& rules);
void load(WireReader& in, Rules& rules);

/// Whether the rules take at most `max_catalogue_bytes`.
bool fits_in_offer(const Rules& rules);

}  // namespace gridfire
