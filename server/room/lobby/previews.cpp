#include "server/room/lobby/previews.hpp"

#include <algorithm>

namespace gridfire {

void Previews::note(const NamedMap& map) { messages_[map.name] = to_bytes(preview_of(map.name, map.map->grid)); }

void Previews::request(const Seat& seat, const std::string& map) {
  if (const auto made = messages_.find(map); made != messages_.end()) return seat.client->send_if_room(made->second);
  const auto found = std::ranges::find(requests_, map, &Request::map);
  std::vector<EntityId>& askers = (found != requests_.end() ? *found : requests_.emplace_back(Request{map})).askers;
  if (std::ranges::find(askers, seat.id) == askers.end()) askers.push_back(seat.id);
}

void Previews::poll() {
  if (errand_.busy()) return errand_.poll();
  if (requests_.empty()) return;
  const std::string name = requests_.front().map;
  // A map that does not load gets a blank picture. The cause is reported if anyone tries to play it.
  errand_.start([load_map = load_map_, name] { return preview_of(name, load_map(name, {}).map->grid); },
                [this](const MapPreview& preview) { answer_first_request(preview); },
                [this, name](std::string_view /*cause*/) { answer_first_request({.name = name}); });
}

void Previews::answer_first_request(const MapPreview& preview) {
  const Request& request = requests_.front();
  const Bytes& message = messages_[request.map] = to_bytes(preview);
  for (const EntityId id : request.askers) {
    if (roster_[id].client) roster_[id].client->send_if_room(message);
  }
  requests_.pop_front();
}

}  // namespace gridfire
