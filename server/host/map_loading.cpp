// The host asks for a map, plays on, and looks on each tick whether it has come. The tick on which it does is recorded
// as the start of a match, so a replay does not depend on how long the loading took.

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {

std::shared_ptr<const PackedMap> load_and_pack(const decltype(HostServices::load_map)& load_map,
                                               const std::string& name, const std::string& beside) {
  PackedMap packed{load_map(name, beside)};
  packed.bundle = pack_bundle(*packed.map);
  packed.hash = hash_bundle(packed.bundle);
  packed.open_ground = std::make_shared<OpenGround>(*packed.map);
  return std::make_shared<const PackedMap>(std::move(packed));
}

void start_loading(HostState& host, const std::string& name, const std::string& beside, MapOnItsWay plan) {
  const auto task = std::make_shared<std::packaged_task<std::shared_ptr<const PackedMap>()>>(
      [load_map = host.services.load_map, name, beside] { return load_and_pack(load_map, name, beside); });
  plan.map = task->get_future();
  host.loading = std::move(plan);
  host.services.run_aside([task] { (*task)(); });
  finish_loading(host);
}

void finish_loading(HostState& host) {
  if (!host.loading || host.loading->map.wait_for(0s) != std::future_status::ready) return;
  MapOnItsWay arrived = *std::exchange(host.loading, std::nullopt);
  try {
    arrived.use(arrived.map.get());
  } catch (const Error& error) {
    arrived.fail(error.what());
  } catch (const std::bad_alloc&) {
    arrived.fail("There is not enough memory for the map.");
  }
}

}  // namespace gridfire
