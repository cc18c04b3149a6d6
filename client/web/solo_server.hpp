#pragma once

#include "client/game/game_services.hpp"
#include "client/web/page_clock.hpp"

namespace gridfire {

/// Maps that are dropped on the page lie here until it is closed.
constexpr std::string_view dropped_maps_folder = "/maps";

/// Runs a host in the page, for its player alone. `clock` must outlive the result. Throws `Error`.
std::unique_ptr<LocalServer> start_solo_server(const Launch& launch, std::string_view player, Warn warn,
                                               PageClock& clock);

LocalContent solo_content();

}  // namespace gridfire
