#pragma once

#include <optional>

#include "common/map/map.hpp"
#include "common/map/named.hpp"

namespace gridfire {

/// What a party must do at an aim's marker before a campaign's exits open. A map's aims are done in this order.
enum class Aim : std::uint8_t {
  pylon,   ///< Touch it.
  lair,    ///< Destroy the nest that stands on it.
  core,    ///< Carry it to a socket.
  socket,  ///< It asks for nothing by itself.
  zone,    ///< Stand in it for long enough, while enemies come.
  horn,    ///< Touch it, and outlast the enemies that it calls.
  boss,    ///< Defeat every boss of the map.
};
constexpr auto aim_names = std::to_array<std::string_view>({"pylon", "lair", "core", "socket", "zone", "horn", "boss"});
constexpr int max_aims = 32;
/// Doors and gates of this link open when every aim is done.
constexpr std::string_view aim_link = "aim";

constexpr std::string_view name_of(Aim aim) { return aim_names[static_cast<std::size_t>(aim)]; }

/// `name` is in lower case.
constexpr std::optional<Aim> aim_named(std::string_view name) { return named<Aim>(aim_names, name); }

inline std::optional<Aim> aim_of(const Marker& marker) {
  return marker.kind == MarkerKind::aim ? aim_named(marker.name) : std::nullopt;
}

}  // namespace gridfire
