#include "server/room/lobby/previews.hpp"

#include <algorithm>

namespace gridfire {
namespace {

MapPreview load_preview(const LoadMap& load_map, const std::string& name) {
  try {
    return preview_of(name, load_map(name, {}).map->grid);
  } catch (const std::exception&) {
    // The cause is reported if anyone tries to play the map.
    return {.name = name};
  }
}

}  // namespace

void Previews::note(const NamedMap& map) { messages_[map.name] = to_bytes(preview_of(map.name, map.map->grid)); }

void Previews::request(const Seat& seat, const std::string& map) {
  if (const auto made = messages_.find(map); made != messages_.end()) return seat.client->send_if_room(made->second);
  const auto found = std::ranges::find(requests_, map, &Request::map);
  std::vector<EntityId>& askers = (found != requests_.end() ? *found : requests_.emplace_back(Request{map})).askers;
  if (std::ranges::find(askers, seat.id) == askers.end()) askers.push_back(seat.id);
}

void Previews::poll() {
  if (requests_.empty()) return;
  const Request& request = requests_.front();
  if (!job_.valid()) {
    const auto task = std::make_shared<std::packaged_task<MapPreview()>>(
        [load_map = services_.load_map, name = request.map] { return load_preview(load_map, name); });
    job_ = task->get_future();
    services_.run_aside([task] { (*task)(); });
  }
  if (job_.wait_for(0s) != std::future_status::ready) return;
  const Bytes& message = messages_[request.map] = to_bytes(job_.get());
  for (const EntityId id : request.askers) {
    if (roster_[id].client) roster_[id].client->send_if_room(message);
  }
  requests_.pop_front();
}

}  // namespace gridfire
