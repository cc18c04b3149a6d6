#pragma once

#include <map>

#include "server/app/map_library.hpp"
#include "server/app/settings.hpp"

namespace gridfire {

/// Turns a server's settings into a host's, and finds its maps for it. Hosting, `simulate` and `--check-config` share
/// it. A host knows a map by its title alone, so no player learns a path.
class GameSetup {
 public:
  /// Reads the rules, and the saved campaign if that is to go on. Throws `Error`.
  GameSetup(const ServerSettings& settings, std::uint64_t seed, const ServerLog& log);
  GameSetup(const GameSetup&) = delete;
  GameSetup& operator=(const GameSetup&) = delete;

  [[nodiscard]] const HostSettings& host_settings() const { return host_; }
  /// All but those that need a socket or the data folder. They refer to this object.
  HostServices services();

  /// Loads the rotation's maps from the entry `first` on, so that a broken one shows now and not in an hour.
  void check_maps(std::size_t first);
  [[nodiscard]] bool map_was_saved() const { return library_.changed(); }
  /// What loads the map called `title`, also in a later run.
  [[nodiscard]] std::string source_of(const std::string& title) const;

 private:
  std::string title_for_rotation(const std::string& source);
  NamedMap load(const std::string& name, const std::string& beside);

  HostSettings host_;
  MapLibrary library_;
  const ServerLog& log_;
  std::map<std::string, std::string> sources_;  ///< By title.
};

}  // namespace gridfire
