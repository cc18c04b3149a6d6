#include "server/mapfile/load.hpp"

#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/tiled/import.hpp"

namespace gridfire {
namespace {

/// A grid may have any number of headings, so only the first problem that starts with `kind` is kept.
void add_first_problem(LoadedMap& loaded, std::string_view kind, std::string_view detail) {
  if (std::ranges::none_of(loaded.problems, [&](const std::string& known) { return known.starts_with(kind); })) {
    loaded.problems.push_back(std::string(kind).append(detail));
  }
}

}  // namespace

void set_briefing(LoadedMap& loaded, std::string_view text) {
  loaded.map.briefing = clean_text(text, max_briefing_bytes);
  if (text.size() > max_briefing_bytes)
    add_first_problem(loaded, "the briefing is cut short",
                      fmt::format(", as it has over {} bytes", max_briefing_bytes));
}

void set_theme(LoadedMap& loaded, std::string_view name) {
  if (const std::optional<Theme> theme = theme_named(name)) {
    loaded.map.theme = *theme;
    return;
  }
  add_first_problem(loaded, "there is no theme ",
                    fmt::format("\"{}\": the themes are {}", clean_text(name, 40), fmt::join(theme_names, ", ")));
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
