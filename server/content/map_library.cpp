#include "server/content/map_library.hpp"

#include <algorithm>
#include <set>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"
#include "server/content/generated_maps.hpp"
#include "server/content/map_folder.hpp"
#include "server/content/moved_files.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {

std::span<const EmbeddedFile> shipped_maps();

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_exits_followed = 100;

std::string stem_of(const fs::path& file) { return file.stem().string(); }

const EmbeddedFile* find_shipped(std::string_view name) {
  const auto found = std::ranges::find_if(shipped_maps(), [key = folded(name)](const EmbeddedFile& map) {
    return map.name == key || stem_of(map.name) == key;
  });
  return found == shipped_maps().end() ? nullptr : &*found;
}

/// A pipe counts, so that a map can come from another program.
bool is_file(const fs::path& path) {
  std::error_code unreadable;
  const fs::file_status status = fs::status(path, unreadable);
  return exists(status) && !is_directory(status);
}

LoadedMap load_file(const fs::path& file, MapWatch& watch) {
  const auto read = [&](const fs::path& path, std::size_t limit) {
    watch.add(path);
    // A stranger's map may name a pipe or a terminal, which would be read for ever.
    if (std::error_code missing; path != file && fs::is_other(path, missing)) {
      throw Error("{} is not a plain file", clean_text(path.string(), 400));
    }
    return read_file(path, limit);
  };
  MovedFiles moved(file);
  return load_map(
      file, read,
      [&](const fs::path& written, const fs::path& named_in) {
        watch.add(written);
        return moved.find(written, named_in);
      },
      default_rules().things);
}

}  // namespace

std::string MapSource::title() const {
  if (is_generated()) return generated_title(name);
  return clean_text(stem_of(file.empty() ? fs::path(name) : file), 255);
}

bool MapSource::is_same_map(const MapSource& other) const {
  if (name == other.name || (!file.empty() && real_file == other.real_file)) return true;
  return is_generated() && other.is_generated() && title() == island_name && other.title() == island_name;
}

bool MapSource::is_generated() const { return file.empty() && !generated_title(name).empty(); }

MapLibrary::MapLibrary(fs::path folder, std::uint64_t seed) : folder_(std::move(folder)), seed_(seed) {}

std::optional<MapSource> MapLibrary::find(std::string_view name) const {
  return is_file(name) ? source_of_file(name, fs::path(name).filename().string()) : find_stored(name);
}

std::optional<MapSource> MapLibrary::find_stored(std::string_view name, const MapSource& neighbour) const {
  if (fs::path(name).is_absolute()) return is_file(name) ? find(name) : std::nullopt;
  if (auto found = neighbour.file.empty() ? std::nullopt : find_in(neighbour.file.parent_path(), name)) return found;
  if (auto found = folder_.empty() ? std::nullopt : find_in(folder_, name)) return found;
  if (const EmbeddedFile* shipped = find_shipped(name)) return MapSource{stem_of(shipped->name)};
  if (!generated_title(name).empty()) return MapSource{folded(name)};
  return std::nullopt;
}

MapSource MapLibrary::require(std::string_view name) const {
  const std::optional<MapSource> source = find(name);
  if (!source) refuse_unknown(name);
  return *source;
}

void MapLibrary::refuse_unknown(std::string_view name) const {
  const std::string shown = clean_text(name, 400);
  if (const fs::path path(name); path.has_parent_path() || is_map_file(path) || path.extension() == ".txt") {
    throw Error("there is no map file \"{}\": check its name and folder", shown);
  }
  std::vector<std::string> known = names();
  known.emplace_back(generated_name);
  known.emplace_back(island_name);
  std::string list;
  for (const std::string& each : known) list += (list.empty() ? "" : ", ") + each;
  throw Error("there is no map or file \"{}\": did you mean \"{}\"? The maps are {}", shown, nearest_word(shown, known),
              list);
}

LoadedMap MapLibrary::load(const MapSource& source, MapWatch& watch, int round) const {
  if (source.is_generated()) return generate_named(source.name, seed_, round);
  if (source.file.empty()) {
    const EmbeddedFile* shipped = find_shipped(source.name);
    if (shipped == nullptr) refuse_unknown(source.name);
    return load_map(
        shipped->name,
        [&](const fs::path&, std::size_t) { return Bytes(shipped->bytes.begin(), shipped->bytes.end()); }, {},
        default_rules().things);
  }
  if (source.warning.empty()) return load_file(source.file, watch);
  LoadedMap loaded = blaming(source.warning, [&] { return load_file(source.file, watch); });
  loaded.problems.insert(loaded.problems.begin(), source.warning);
  return loaded;
}

LoadedMap MapLibrary::load(std::string_view name) const {
  MapWatch unwatched;
  return load(require(name), unwatched);
}

MapSource MapLibrary::follow_exit(const MapSource& from, std::string_view exit) const {
  if (exit.find_first_of("/\\") != exit.npos) {
    throw Error("the exit to \"{}\" names a path: put that map beside this one, and give its name alone",
                clean_text(exit, max_marker_name_bytes));
  }
  const std::optional<MapSource> source = find_stored(exit, from);
  if (!source) refuse_unknown(exit);
  return *source;
}

std::map<std::string, MapSource> MapLibrary::follow_exits(const MapSource& from, LoadedMap& loaded) const {
  std::map<std::string, MapSource> targets;
  std::set<std::string> tried;
  for (const Marker& marker : loaded.map.markers) {
    if (tried.size() == most_exits_followed) break;
    if (marker.kind != MarkerKind::exit || marker.name.empty() || !tried.insert(marker.name).second) continue;
    try {
      const MapSource& target = targets.emplace(marker.name, follow_exit(from, marker.name)).first->second;
      if (!target.warning.empty()) loaded.problems.push_back("an exit is ambiguous: " + target.warning);
    } catch (const Error& error) {
      loaded.problems.push_back(fmt::format("an exit leads nowhere: {}", error.what()));
    }
  }
  return targets;
}

std::vector<std::string> MapLibrary::names() const {
  std::set<std::string> names;
  for (const EmbeddedFile& shipped : shipped_maps()) names.insert(stem_of(shipped.name));
  for (std::string& name : expedition_names()) names.insert(std::move(name));
  if (!folder_.empty()) {
    for (const fs::path& file : maps_in(folder_)) names.insert(clean_text(stem_of(file), 255));
  }
  return {names.begin(), names.end()};
}

MapSource MapLibrary::source_of_file(const fs::path& file, std::string name_in_folder) const {
  std::error_code unreadable;
  const fs::path whole = absolute(file, unreadable);
  const fs::path real = canonical(whole, unreadable);
  const bool is_in_library =
      equivalent(whole.parent_path(), folder_, unreadable) && !maps_called(name_in_folder, folder_).empty();
  return {is_in_library ? std::move(name_in_folder) : whole.string(), file, real.empty() ? whole : real};
}

std::optional<MapSource> MapLibrary::find_in(const fs::path& folder, std::string_view name) const {
  const std::vector<fs::path> files = maps_called(name, folder);
  if (files.empty()) return std::nullopt;
  const fs::path& file = files.front();
  MapSource source =
      source_of_file(file, folded(stem_of(file)) == folded(name) ? stem_of(file) : file.filename().string());
  if (files.size() > 1) {
    const auto shown = [](const fs::path& path) { return clean_text(path.filename().string(), 255); };
    source.warning =
        fmt::format(R"(the name "{0}" fits both {1} and {2}, and {1} was taken; give the whole file name to choose)",
                    clean_text(name, 255), shown(file), shown(files[1]));
  }
  return source;
}

}  // namespace gridfire
