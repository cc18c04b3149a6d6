#pragma once

#include "common/core/time.hpp"

namespace gridfire {

/// Prints the time from a key press to each screen, on each kind of link. A figure rests on about `length` of virtual
/// time.
void print_delay_table(Duration length, double frames_per_second);
/// Prints that table, then how the game plays on each link, and then how a change of link is followed.
void print_feel_tables(Duration length, double frames_per_second);

}  // namespace gridfire
