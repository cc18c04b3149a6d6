#pragma once

#include "server/runtime/settings.hpp"

namespace gridfire {

/// Values by the name of a flag without its dashes, or of an environment variable.
using NamedValues = std::map<std::string, std::string>;

/// Takes the file that `config` names, then the environment, then the flags; the later beats the earlier. Throws
/// `Error` for whatever is wrong in any of them, with where it stands and the nearest right word. No error repeats a
/// secret.
ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment);

}  // namespace gridfire
