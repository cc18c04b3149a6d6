#include "server/mapfile/load.hpp"

#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/tiled/import.hpp"

namespace gridfire {

void set_briefing(LoadedMap& loaded, std::string_view text) {
  loaded.map.briefing = clean_text(text, max_briefing_bytes);
  if (text.size() > max_briefing_bytes)
    loaded.problems.push_back(fmt::format("the briefing is cut short, as it has over {} bytes", max_briefing_bytes));
}

void set_theme(LoadedMap& loaded, std::string_view name) {
  if (const std::optional<Theme> theme = theme_named(name)) {
    loaded.map.theme = *theme;
    return;
  }
  loaded.problems.push_back(
      fmt::format("there is no theme \"{}\": the themes are {}", clean_text(name, 40), fmt::join(theme_names, ", ")));
}

bool is_tiled_file(const std::filesystem::path& path) {
  const std::string extension = folded(path.extension().string());
  return extension == ".tmx" || extension == ".tmj" || extension == ".json";
}

LoadedMap load_map(const std::filesystem::path& path, const MapFileReader& read, const MapFileFinder& find,
                   std::span<const ThingKind> things) {
  const std::string file = clean_text(path.string(), 400);
  MapDraft draft =
      is_tiled_file(path) ? read_tiled(path, read, find) : read_csv(text_of(read(path, max_csv_bytes)), file);
  blaming(file, [&] { furnish(draft, draft.layout, things); });
  return {std::move(draft.map), std::move(draft.notes), std::move(draft.problems)};
}

}  // namespace gridfire
