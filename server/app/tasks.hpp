#pragma once

#include "server/app/command_line.hpp"

namespace gridfire {

/// Does what the command line asks. Throws `Error`.
void carry_out(const Invocation& asked, const NamedValues& environment);

}  // namespace gridfire
