#pragma once

#include <future>

#include "server/room/room_settings.hpp"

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

  MapLoader(LoadMap load_map, RunAside run_aside) : load_map_(std::move(load_map)), run_aside_(std::move(run_aside)) {}

  /// The loader must not be busy. This call or a later `poll` calls `use` or `fail`.
  void start(const std::string& name, const std::string& beside, Use use, Fail fail);
  void poll();
  [[nodiscard]] bool busy() const { return job_.has_value(); }

 private:
  struct Job {
    std::future<std::shared_ptr<const PackedMap>> map;
    Use use;
    Fail fail;
  };

  LoadMap load_map_;
  RunAside run_aside_;
  std::optional<Job> job_;
};

}  // namespace gridfire
