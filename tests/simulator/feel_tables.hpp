#pragma once

#include "common/core/time.hpp"

namespace gridfire {

/// Prints how the game feels on each kind of link. Each figure rests on about `length` of virtual time.
void print_feel_tables(Duration length, double frames_per_second);

}  // namespace gridfire
