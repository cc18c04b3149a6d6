#pragma once

#include <mutex>

#include "server/content/map_library.hpp"

namespace gridfire {

/// The maps of a running server. A host knows a map by its title alone, so no player learns a path. One thread may load
/// while another asks.
class TitledMaps {
 public:
  /// Takes a problem that does not keep a map from being played. It is called on the thread that loads.
  using Warn = std::function<void(std::string_view problem)>;

  TitledMaps(MapLibrary library, Rules rules, Warn warn)
      : library_(std::move(library)), rules_(std::move(rules)), warn_(std::move(warn)) {}

  /// Gives a map that the server's owner has named a title that no other has.
  std::string add(const std::string& source);
  /// As `HostServices::load_map`.
  NamedMap load(const std::string& name, const std::string& beside);

  /// What loads the map called `title`, also in a later run.
  [[nodiscard]] std::string source_of(const std::string& title) const;
  /// Whether any of its files has been saved since it was last loaded, well or not.
  [[nodiscard]] bool was_saved(const std::string& title) const;

 private:
  struct Entry {
    std::string source;
    MapWatch watch;
  };

  [[nodiscard]] std::optional<Entry> find(const std::string& title) const;
  void keep(const std::string& title, Entry entry);

  MapLibrary library_;
  Rules rules_;
  Warn warn_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;  ///< By title.
};

}  // namespace gridfire
