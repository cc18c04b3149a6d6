#pragma once

// These functions say what the game's own server plays. Each may wait for the disk.

#include "client/ui/menus/menus.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {

/// The game hosts on one of this many ports from the default one up, and searches the local network on the same.
constexpr int searched_ports = 10;

/// Gives the settings that make `launch` happen. What it leaves open comes from the server's environment variables.
/// Throws `Error`.
ServerSettings local_settings(const Launch& launch, std::string_view player);

/// Writes nothing. What cannot be read is left out, and starting a match then says why.
LocalContent local_content();

}  // namespace gridfire
