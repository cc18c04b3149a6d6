#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "common/rules/rules.hpp"
#include "server/content/map_library.hpp"

namespace gridfire {

/// Gives each map of a running server a title of its own. The host knows a map only by that, so no player learns a
/// path. A file has one title however it is named, and keeps it until the server stops; a save holds sources instead.
///
/// Any thread may call any function. `source_of` and `was_saved` read only memory, and the lock is never held during
/// disk work, so the tick may call those two.
class TitledMaps {
 public:
  /// Takes a problem that does not keep a map from being played. It is called on the thread that loads.
  using Warn = std::function<void(std::string_view problem)>;

  TitledMaps(MapLibrary library, Rules rules, Warn warn)
      : library_(std::move(library)), rules_(std::move(rules)), warn_(std::move(warn)) {}

  /// Returns the title of a map that the server's owner named. If there is no such map, `load` says so.
  std::string add(const std::string& name);
  /// Returns the title of a map that a save names by its source. Saves of release 0.1.0 name visited maps by their bare
  /// titles, which are looked for as the exits of the map titled `beside` are.
  std::string add_saved(const std::string& source, const std::string& beside);

  /// Loads a title, or a name that an admin gave, or else the target of an exit in the map titled `beside`. The exits
  /// of the result name their targets by title. Throws `Error`.
  NamedMap load(const std::string& name, const std::string& beside);

  /// What a save holds in place of a title.
  [[nodiscard]] std::string source_of(const std::string& title) const;

  /// Checks on disk whether any of a map's files has been saved since it was last loaded, well or not.
  void look_for_saves(const std::string& title) const;
  /// Whether `look_for_saves` has found one.
  [[nodiscard]] bool was_saved(const std::string& title) const;

 private:
  /// What the last attempt to load a map left behind. The next attempt replaces all of it.
  struct LastLoad {
    MapWatch watch;
    std::atomic<bool> was_saved = false;
  };

  struct Entry {
    MapSource source;
    std::set<std::string> exit_titles;
    int loads = 0;
    std::shared_ptr<LastLoad> last_load = std::make_shared<LastLoad>();
  };

  [[nodiscard]] std::optional<Entry> entry_of(const std::string& title) const;
  [[nodiscard]] MapSource find_for_admin(const std::string& name) const;
  std::string title_of(const MapSource& source);
  NamedMap load_titled(const std::string& title, Entry entry);
  NamedMap finish_loading(const std::string& title, Entry entry, LoadedMap loaded);
  void store(const std::string& title, Entry entry);

  MapLibrary library_;
  Rules rules_;
  Warn warn_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;  ///< By title.
};

}  // namespace gridfire
