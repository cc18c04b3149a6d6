#pragma once

#include <deque>
#include <map>

#include "server/room/errand.hpp"
#include "server/room/people/roster.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

/// Makes pictures of maps, one at a time and beside the tick, and sends them to those who ask.
class Previews {
 public:
  Previews(const Roster& roster, const RoomServices& services)
      : roster_(roster), load_map_(services.load_map), errand_(services.run_aside) {}

  /// The caller has checked that the map is on offer, so that nobody can make the server open a file of their choice.
  void request(const Seat& seat, const std::string& map);
  /// Takes the picture of a map that is loaded anyway, in place of an older one.
  void note(const NamedMap& map);
  /// Call it on every tick.
  void poll();

 private:
  struct Request {
    std::string map;
    std::vector<EntityId> askers;
  };

  void answer_first_request(const MapPreview& preview);

  const Roster& roster_;
  LoadMap load_map_;
  std::map<std::string, Bytes> messages_;  ///< By map.
  std::deque<Request> requests_;
  Errand<MapPreview> errand_;  ///< While it is busy, it works on the first request.
};

}  // namespace gridfire
