#pragma once

#include <string>

#include "common/net/dialer.hpp"

namespace gridfire {

/// Why a dialer of protocol `version` is not connected, with the cure, for a person.
std::string explain_failure(const Dialer& dialer, int version);

}  // namespace gridfire
