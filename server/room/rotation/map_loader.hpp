#pragma once

#include "server/room/errand.hpp"

namespace gridfire {

/// A map, the same as clients get it, and what else is slow to work out from it.
struct PackedMap : NamedMap {
  Bytes bundle;
  Digest hash{};
  std::shared_ptr<const OpenGround> open_ground;
};

/// Takes as long as it takes. Throws `Error`.
std::shared_ptr<const PackedMap> load_and_pack(const LoadMap& load_map, const std::string& name,
                                               const std::string& beside);

/// Reads and packs one map at a time while the match goes on. A replay records the tick on which the map is used, so it
/// does not depend on how long the loading took.
class MapLoader {
 public:
  /// May throw `Error`, which counts as a failure to load.
  using Use = std::function<void(std::shared_ptr<const PackedMap>)>;
  using Fail = std::function<void(std::string_view cause)>;

  MapLoader(LoadMap load_map, RunAside run_aside) : load_map_(std::move(load_map)), errand_(std::move(run_aside)) {}

  /// The loader must not be busy. This call or a later `poll` calls `use` or `fail`.
  void start(const std::string& name, const std::string& beside, Use use, Fail fail);
  void poll() { errand_.poll(); }
  [[nodiscard]] bool busy() const { return errand_.busy(); }

 private:
  LoadMap load_map_;
  Errand<std::shared_ptr<const PackedMap>> errand_;
};

}  // namespace gridfire
