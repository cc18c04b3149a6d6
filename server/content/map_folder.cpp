#include "server/content/map_folder.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "common/core/text.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/load.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

/// A file's kind is judged from this much of it.
constexpr std::size_t sampled_bytes = 1 << 18;

bool has_extension(const fs::path& file, std::string_view extension) {
  return folded(file.extension().string()) == extension;
}

/// Returns nothing unless it is a plain file that can be read.
std::string start_of(const fs::path& file) {
  if (std::error_code missing; !is_regular_file(file, missing)) return {};
  std::string text(sampled_bytes, '\0');
  text.resize(std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
  return text;
}

/// A file that cannot be read is no stray, so that loading it says what is wrong.
bool is_stray(const fs::path& file) {
  const std::string name = file.filename().string();
  if (name.starts_with('.') || name.starts_with("~$") || !is_map_file(file)) return true;
  if (has_extension(file, ".csv")) return is_tiled_export(start_of(file));
  if (!has_extension(file, ".json")) return false;
  const std::string text = start_of(file);
  return !text.empty() && text.size() < sampled_bytes && text.find("\"layers\"") == text.npos;
}

std::vector<fs::path> maps_in(const fs::path& folder, const auto& is_wanted) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, missing)) {
    const fs::path file = folder / entry.path().filename();
    if (is_wanted(file) && entry.is_regular_file(missing) && !is_stray(file)) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

bool is_map_file(const fs::path& file) {
  return is_tiled_file(file) || has_extension(file, ".csv") ||
         (has_extension(file, ".txt") && is_mostly_grid(start_of(file)));
}

std::vector<fs::path> maps_in(const fs::path& folder) {
  return maps_in(folder, [](const fs::path&) { return true; });
}

std::vector<fs::path> maps_called(std::string_view name, const fs::path& folder) {
  const std::string key = folded(name);
  std::vector<fs::path> files = maps_in(folder, [&](const fs::path& file) {
    return folded(file.stem().string()) == key || folded(file.filename().string()) == key;
  });
  if (std::ranges::count(files, folder / name) > 0) return {folder / name};
  // Each time is read once, as a file may be saved during the sort.
  std::map<fs::path, fs::file_time_type> times;
  std::error_code missing;
  for (const fs::path& file : files) times[file] = last_write_time(file, missing);
  std::ranges::sort(files, std::greater(), [&](const fs::path& file) {
    return std::tuple(file.stem().string() == name, !has_extension(file, ".txt"), times[file], file);
  });
  return files;
}

}  // namespace gridfire
