#pragma once

#include "server/settings/settings.hpp"

namespace gridfire {

/// Hosts until it is asked to stop. Throws `Error` if it cannot start. A `managed` server is another program's child:
/// it reports to it in JSON lines on standard output, and stops when standard input closes.
/// `read` gives the settings, at the start and for each reload. It must own all that it uses.
void serve(const std::function<ServerSettings()>& read, bool managed);

/// Tries all that `serve` would read, and prints the settings. It writes no file and opens no port.
void check_settings(const ServerSettings& settings);

}  // namespace gridfire
