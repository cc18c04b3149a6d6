#pragma once

#include "server/settings/settings.hpp"

namespace gridfire {

/// Values by the name of a flag without its dashes, or of an environment variable.
using NamedValues = std::map<std::string, std::string>;

/// Says which settings a subcommand uses. A bad value in any other does not stop it.
using SettingFilter = bool (*)(const Setting&);
inline bool any_setting(const Setting& /*setting*/) { return true; }

/// Takes the file that `config` names, then the environment, then the flags; the later beats the earlier. Throws
/// `Error` for whatever is wrong in any of them, with where it stands and the nearest right word. No error repeats a
/// secret.
ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment,
                             const SettingFilter& wanted = any_setting);

}  // namespace gridfire
