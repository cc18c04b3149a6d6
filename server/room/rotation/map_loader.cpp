#include "server/room/rotation/map_loader.hpp"

#include "common/protocol/bundle.hpp"

namespace gridfire {

std::shared_ptr<const PackedMap> load_and_pack(const LoadMap& load_map, const std::string& name,
                                               const std::string& beside) {
  PackedMap packed{load_map(name, beside)};
  packed.bundle = pack_bundle(*packed.map);
  packed.hash = hash_bundle(packed.bundle);
  packed.open_ground = std::make_shared<OpenGround>(*packed.map);
  return std::make_shared<const PackedMap>(std::move(packed));
}

void MapLoader::start(const std::string& name, const std::string& beside, Use use, Fail fail) {
  const auto task = std::make_shared<std::packaged_task<std::shared_ptr<const PackedMap>()>>(
      [load_map = load_map_, name, beside] { return load_and_pack(load_map, name, beside); });
  job_ = Job{task->get_future(), std::move(use), std::move(fail)};
  run_aside_([task] { (*task)(); });
  poll();
}

void MapLoader::poll() {
  if (!job_ || job_->map.wait_for(0s) != std::future_status::ready) return;
  Job job = *std::exchange(job_, std::nullopt);
  try {
    job.use(job.map.get());
  } catch (const std::bad_alloc&) {
    job.fail("There is not enough memory for the map.");
  } catch (const std::exception& error) {
    job.fail(error.what());
  }
}

}  // namespace gridfire
