#pragma once

namespace gridfire {

/// Gives this process and its children an X server without a screen, and a sound device that plays nothing. The server
/// stays until the process ends, as SFML does not let go of a display on which it has had a window.
void use_virtual_display();

}  // namespace gridfire
