#pragma once

#include "client/game/game_services.hpp"
#include "client/web/page_clock.hpp"

namespace gridfire {

/// Gives the game the browser's storage, data channels, and a host in the page. `clock` must outlive the result.
GameServices page_services(PageClock& clock);

}  // namespace gridfire
