#pragma once

#include "client/game/game_services.hpp"

namespace gridfire {

/// Writes a line to standard error, after the program's name.
void log_to_terminal(std::string_view line);

/// Gives the game the XDG folders, UDP, and a thread for its own server. When the last copy is destroyed, it waits for
/// that server to finish its files. Throws `Error` if there is no thread to be had.
GameServices desktop_services();

}  // namespace gridfire
