#pragma once

#include "server/settings/settings.hpp"

namespace gridfire {

/// Says which settings a subcommand uses. A bad value in any other does not stop it.
using SettingFilter = bool (*)(const Setting&);
inline bool any_setting(const Setting& /*setting*/) { return true; }

/// Reads the server's settings as `apply_sources` does, and checks them against each other. Throws `Error`.
ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment,
                             const SettingFilter& wanted = any_setting);

}  // namespace gridfire
