#include "server/content/titled_maps.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/content/map_folder.hpp"
#include "server/content/marker_kinds.hpp"

namespace gridfire {
namespace {

/// The titles for a map are "arena", "arena 2" and so on.
std::string numbered_title(const MapSource& source, int number) {
  const std::string suffix = number == 1 ? "" : fmt::format(" {}", number);
  const std::string stem = clean_text(source.title(), max_map_title_bytes - std::max<std::size_t>(suffix.size(), 4));
  return (stem.empty() ? "map" : stem) + suffix;
}

}  // namespace

std::string TitledMaps::add(const std::string& name) {
  // The owner's names never mean titles, or `--rotation good/arena.csv,arena` would play one map twice.
  if (const std::optional<MapSource> source = library_.find(name)) return title_of(*source);
  return entry_of(name) ? name : title_of({name});
}

std::string TitledMaps::add_saved(const std::string& source, const std::string& beside) {
  const auto found = library_.find_stored(source, entry_of(beside).value_or(Entry{}).source);
  if (found) return title_of(*found);
  // A visited map that is gone keeps its name, so its progress is saved again and applies if it comes back.
  return beside.empty() ? title_of({source}) : source;
}

NamedMap TitledMaps::load(const std::string& name, const std::string& beside) {
  const Entry from = entry_of(beside).value_or(Entry{});
  const bool may_be_title = beside.empty() || name == beside || from.exit_titles.contains(name);
  if (const std::optional<Entry> known = may_be_title ? entry_of(name) : std::nullopt) return load_titled(name, *known);

  // A map gets its title only once it has loaded, so a broken file or a typo takes none.
  Entry entry{beside.empty() ? find_for_admin(name) : library_.follow_exit(from.source, name)};
  LoadedMap loaded = library_.load(entry.source, entry.last_load->watch);
  const std::string title = title_of(entry.source);
  return finish_loading(title, std::move(entry), std::move(loaded));
}

std::string TitledMaps::source_of(const std::string& title) const {
  const std::optional<Entry> entry = entry_of(title);
  return entry ? entry->source.name : title;
}

void TitledMaps::look_for_saves(const std::string& title) const {
  const std::optional<Entry> entry = entry_of(title);
  if (entry && entry->last_load->watch.changed()) entry->last_load->was_saved = true;
}

bool TitledMaps::was_saved(const std::string& title) const {
  const std::optional<Entry> entry = entry_of(title);
  return entry && entry->last_load->was_saved;
}

std::optional<TitledMaps::Entry> TitledMaps::entry_of(const std::string& title) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(title);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

/// An error about a broken map quotes the file, so an admin must not make the server read just any file. A pipe would
/// be read for ever.
MapSource TitledMaps::find_for_admin(const std::string& name) const {
  std::error_code missing;
  const bool is_path = std::filesystem::path(name).has_parent_path() || std::filesystem::is_regular_file(name, missing);
  if ((is_path && !is_map_file(name)) || std::filesystem::is_other(name, missing)) {
    throw Error("a running server loads only files that end in .csv, .tmx, .tmj or .json, and grids that end in .txt");
  }
  return library_.require(name);
}

std::string TitledMaps::title_of(const MapSource& source) {
  for (int number = 1;; ++number) {
    std::string title = numbered_title(source, number);
    // A title must not hide another map of the library, which a vote or an admin may ask for by that name.
    const std::optional<MapSource> namesake = library_.find_stored(title);
    const bool hides =
        namesake && !namesake->is_same_map(source) && !(namesake->is_generated() && source.is_generated());

    const std::lock_guard lock(mutex_);
    for (const auto& [known_title, entry] : entries_) {
      if (entry.source.is_same_map(source)) return known_title;
    }
    if (!hides && entries_.try_emplace(title, Entry{source}).second) return title;
  }
}

NamedMap TitledMaps::load_titled(const std::string& title, Entry entry) {
  const std::shared_ptr<LastLoad> before = std::exchange(entry.last_load, std::make_shared<LastLoad>());
  MapWatch& watch = entry.last_load->watch;
  LoadedMap loaded;
  try {
    // A map of the library may since have been saved in another format.
    std::optional<MapSource> source = library_.find_stored(entry.source.name);
    if (!source && entry.source.name.starts_with(title)) source = library_.find_stored(title);
    if (!source) {
      // An editor may save by deleting the file first, so the watch goes on.
      watch = before->watch;
      watch.catch_up();
      library_.refuse_unknown(entry.source.name);
    }
    entry.source = *source;
    loaded = library_.load(entry.source, watch, entry.loads++);
  } catch (const std::exception&) {
    store(title, std::move(entry));
    throw;
  }
  return finish_loading(title, std::move(entry), std::move(loaded));
}

NamedMap TitledMaps::finish_loading(const std::string& title, Entry entry, LoadedMap loaded) {
  std::map<std::string, std::string> titles;
  for (const auto& [exit, target] : library_.follow_exits(entry.source, loaded)) {
    entry.exit_titles.insert(titles[exit] = title_of(target));
  }
  for (Marker& marker : loaded.map.markers) {
    if (marker.kind == MarkerKind::exit && titles.contains(marker.name)) marker.name = titles[marker.name];
  }
  store(title, std::move(entry));
  match_kinds_to_rules(loaded, rules_);
  for (const std::string& problem : loaded.problems) warn_(fmt::format("{}: {}", title, problem));
  return {title, std::make_shared<const Map>(std::move(loaded.map))};
}

void TitledMaps::store(const std::string& title, Entry entry) {
  const std::lock_guard lock(mutex_);
  entries_.insert_or_assign(title, std::move(entry));
}

}  // namespace gridfire
