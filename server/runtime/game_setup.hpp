#pragma once

#include "server/content/titled_maps.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {

/// Turns a server's settings into a host's, and finds its maps for it. Hosting, `simulate` and `--check-config` share
/// it. It writes no file and starts no thread.
class GameSetup {
 public:
  /// Reads the rules. Throws `Error`.
  GameSetup(const ServerSettings& settings, std::uint64_t seed, ServerLog log);

  [[nodiscard]] const HostSettings& host_settings() const { return host_; }
  /// The title of the first map of the campaign that is to begin anew, if one is.
  [[nodiscard]] const std::optional<std::string>& new_campaign() const { return new_campaign_; }
  /// All but `send`, `run_aside` and those that store.
  [[nodiscard]] HostServices services() const;

  /// Loads the rotation's maps from the entry `first` on, so that a broken one shows now and not in an hour.
  void check_maps(std::size_t first) const;
  /// Warns if a saved campaign cannot go on from `source`, the map that it is on.
  void check_saved_map(const std::string& source) const;
  /// The threads that load maps and read saves share them.
  [[nodiscard]] const std::shared_ptr<TitledMaps>& maps() const { return maps_; }

 private:
  HostSettings host_;
  std::optional<std::string> new_campaign_;
  std::shared_ptr<TitledMaps> maps_;
  MapsByMode offered_maps_;
  ServerLog log_;
};

}  // namespace gridfire
