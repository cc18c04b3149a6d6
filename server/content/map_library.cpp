#include "server/content/map_library.hpp"

#include <algorithm>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"
#include "server/mapfile/furnish.hpp"
#include "server/mapfile/generate.hpp"

namespace gridfire {

std::span<const EmbeddedFile> shipped_maps();

namespace {

namespace fs = std::filesystem;

constexpr std::string_view generated_name = "generated";
constexpr Cell usual_generated_size{56, 40};

bool is_generated(std::string_view name) { return folded(name.substr(0, name.find(':'))) == generated_name; }

LoadedMap generate_named(std::string_view name, std::uint64_t seed) {
  const auto next_part = [&] {
    name.remove_prefix(std::min(name.size() - 1, name.find(':')) + 1);
    return name.substr(0, name.find(':'));
  };
  const Cell size = next_part().empty() ? usual_generated_size : parse_map_size(name.substr(0, name.find(':')));
  if (!name.empty() && !next_part().empty()) {
    const auto own_seed = number_in<std::uint64_t>(name);
    if (!own_seed) {
      throw Error("\"{}\" is not a seed: write a whole number, as in generated:64x48:7", clean_text(name, 40));
    }
    seed = *own_seed;
  }
  LoadedMap loaded{.map = {.grid = generate_grid(size, seed)}};
  furnish(loaded);
  return loaded;
}

bool is_called(const fs::path& file, std::string_view name) {
  return folded(file.stem().string()) == folded(name) || folded(file.filename().string()) == folded(name);
}

std::vector<fs::path> map_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (is_map_file(entry.path()) && entry.is_regular_file(missing)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

fs::path find_in_folder(const fs::path& folder, std::string_view name) {
  const std::vector<fs::path> files = map_files_in(folder);
  const auto found = std::ranges::find_if(files, [&](const fs::path& file) { return is_called(file, name); });
  return found == files.end() ? fs::path() : *found;
}

const EmbeddedFile* find_shipped(std::string_view name) {
  const auto found = std::ranges::find_if(shipped_maps(), [&](const auto& map) { return is_called(map.name, name); });
  return found == shipped_maps().end() ? nullptr : &*found;
}

}  // namespace

MapLibrary::MapLibrary(fs::path folder, std::uint64_t seed) : folder_(std::move(folder)), seed_(seed) {}

LoadedMap MapLibrary::load(std::string_view name) const {
  MapWatch unwatched;
  return load(name, unwatched);
}

LoadedMap MapLibrary::load(std::string_view name, MapWatch& watch) const {
  if (const fs::path file = file_of(name); !file.empty()) {
    watch = {};
    return load_map(file, [&](const fs::path& path, std::size_t limit) {
      watch.add(path);
      // A stranger's map may name a pipe or a terminal, which would be read for ever.
      if (std::error_code missing; path != file && fs::is_other(path, missing)) {
        throw Error("{} is not a plain file", clean_text(path.string(), 400));
      }
      return read_file(path, limit);
    });
  }
  // An editor may save by deleting the file first, so keep watching for it.
  watch.catch_up();
  const EmbeddedFile* shipped = find_shipped(name);
  if (shipped == nullptr && !is_generated(name)) refuse_unknown(name);
  if (shipped == nullptr) return generate_named(name, seed_);
  return load_map(shipped->name,
                  [&](const fs::path&, std::size_t) { return Bytes(shipped->bytes.begin(), shipped->bytes.end()); });
}

std::string MapLibrary::follow_exit(std::string_view from, std::string_view exit) const {
  if (exit.find_first_of("/\\") != exit.npos) {
    throw Error("the exit to \"{}\" names a path: put that map beside this one, and give its name alone",
                clean_text(exit, max_marker_name_bytes));
  }
  fs::path file = file_of(from);
  if (!file.empty()) file = find_in_folder(file.has_parent_path() ? file.parent_path() : ".", exit);
  if (file.empty()) file = find_in_folder(folder_, exit);
  // A map keeps one name however it is reached, so that a campaign knows it again.
  if (!file.empty())
    return file_of(map_title(file.string())) == file ? map_title(file.string()) : file.lexically_normal().string();
  if (const EmbeddedFile* shipped = find_shipped(exit)) return map_title(shipped->name);
  if (!is_generated(exit)) refuse_unknown(exit);
  return std::string(exit);
}

std::vector<std::string> MapLibrary::names() const {
  std::vector<std::string> names;
  for (const EmbeddedFile& shipped : shipped_maps()) names.push_back(map_title(shipped.name));
  for (const fs::path& file : map_files_in(folder_)) names.push_back(map_title(file.string()));
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

fs::path MapLibrary::file_of(std::string_view name) const {
  std::error_code unreadable;
  const fs::file_status status = fs::status(name, unreadable);
  return fs::exists(status) && !fs::is_directory(status) ? fs::path(name) : find_in_folder(folder_, name);
}

void MapLibrary::refuse_unknown(std::string_view name) const {
  const std::string shown = clean_text(name, 400);
  if (const fs::path path(name); path.has_parent_path() || is_map_file(path)) {
    throw Error("there is no map file \"{}\": check its name and folder", shown);
  }
  std::vector<std::string> known = names();
  known.emplace_back(generated_name);
  std::string list;
  for (const std::string& each : known) list += (list.empty() ? "" : ", ") + each;
  throw Error("there is no map or file \"{}\": did you mean \"{}\"? The maps are {}", shown, nearest_word(shown, known),
              list);
}

bool is_map_file(const fs::path& file) { return is_tiled_file(file) || folded(file.extension().string()) == ".csv"; }

std::string map_title(std::string_view name) {
  return is_generated(name) ? std::string(generated_name) : clean_text(fs::path(name).stem().string(), 255);
}

}  // namespace gridfire
