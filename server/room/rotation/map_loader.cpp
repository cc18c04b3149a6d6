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
  errand_.start([load_map = load_map_, name, beside] { return load_and_pack(load_map, name, beside); }, std::move(use),
                std::move(fail));
}

}  // namespace gridfire
