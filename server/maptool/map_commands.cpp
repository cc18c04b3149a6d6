#include "server/maptool/map_commands.hpp"

#include <nlohmann/json.hpp>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/core/setting_words.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"
#include "common/protocol/bundle.hpp"
#include "server/content/map_library.hpp"
#include "server/content/marker_kinds.hpp"
#include "server/content/rules_file.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/decode_image.hpp"
#include "server/mapfile/generate.hpp"

namespace gridfire {

std::span<const EmbeddedFile> map_tool_images();

namespace {

MapLibrary own_library() { return MapLibrary(data_folder() / "server" / "maps"); }

void print_report_as_json(const nlohmann::ordered_json& report) {
  fmt::print("{}\n", report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

/// Loads a map for a command that has no report, and so warns on standard error if the name fits several files.
Map load_for_output(const std::string& name, MapWatch& files) {
  const MapLibrary library = own_library();
  const MapSource source = library.require(name);
  Map map = library.load(source, files).map;
  if (!source.warning.empty()) fmt::print(stderr, "gridfire-map: {}\n", source.warning);
  return map;
}

void report_on(const std::string& name, const LoadedMap& loaded, bool as_json) {
  const Grid& grid = loaded.map.grid;
  const auto walls = std::ranges::count(grid.cells(), Ground::wall);
  const auto water = std::ranges::count(grid.cells(), Ground::water);
  const auto count = [&](MarkerKind kind) { return count_markers(loaded.map, kind); };
  const std::size_t download = pack_bundle(loaded.map).size();
  if (as_json) {
    return print_report_as_json({{"playable", true},
                                 {"width", grid.width()},
                                 {"height", grid.height()},
                                 {"walls", walls},
                                 {"water", water},
                                 {"spawns", count(MarkerKind::spawn)},
                                 {"enemies", count(MarkerKind::enemy)},
                                 {"pickups", count(MarkerKind::pickup)},
                                 {"flags", count(MarkerKind::flag)},
                                 {"exits", count(MarkerKind::exit)},
                                 {"hints", count(MarkerKind::hint)},
                                 {"aims", count(MarkerKind::aim)},
                                 {"theme", name_of(loaded.map.theme)},
                                 {"props", count_things(loaded.map)},
                                 {"download_bytes", download},
                                 {"notes", loaded.notes},
                                 {"problems", loaded.problems}});
  }
  fmt::print("{}: {} x {} cells, {} of wall and {} of water; {:.1f} kB to download\n", clean_text(name, 400),
             grid.width(), grid.height(), walls, water, static_cast<double>(download) / 1000);
  for (std::size_t index = 0; index < marker_kind_names.size(); ++index) {
    const auto kind = static_cast<MarkerKind>(index);
    fmt::print("{}{}", index == 0 ? "  " : ", ", count_of_markers(count(kind), kind));
  }
  fmt::print("\n  the theme {}, and {} things\n", name_of(loaded.map.theme), count_things(loaded.map));
  for (const std::string& note : loaded.notes) fmt::print("  {}\n", note);
  for (const std::string& problem : loaded.problems) fmt::print("problem: {}\n", problem);
  if (loaded.problems.empty()) fmt::print("no problems\n");
}

/// These are no problems, because a host's own rules may have them.
void note_unknown_kinds(LoadedMap& loaded) {
  for (const std::string& thing : loaded.map.thing_names) {
    if (default_rules().thing_named(thing) != ThingId::none) continue;
    loaded.notes.push_back(fmt::format("the thing \"{}\" is not built in, and needs a rules file that has it", thing));
  }
  LoadedMap trial;
  trial.map.markers = loaded.map.markers;
  match_kinds_to_rules(trial, default_rules());
  for (const std::string& text : trial.problems) loaded.notes.push_back("unless a rules file adds it, " + text);
}

}  // namespace

void check_map(const std::string& name, const CheckOptions& options) {
  const MapLibrary library = own_library();
  LoadedMap loaded;
  try {
    const MapSource source = library.require(name);
    MapWatch unwatched;
    loaded = library.load(source, unwatched);
    note_unknown_kinds(loaded);
    for (const auto& [exit, target] : library.follow_exits(source, loaded)) {
      loaded.notes.push_back("an exit leads to " +
                             clean_text(target.file.empty() ? target.name : target.file.string(), 400));
    }
    report_on(name, loaded, options.json);
  } catch (const Error& error) {
    if (options.json) print_report_as_json({{"playable", false}, {"problems", nlohmann::json::array({error.what()})}});
    throw;
  }
  if (options.strict && !loaded.problems.empty()) throw Error("{}: {}", clean_text(name, 400), loaded.problems.front());
}

void print_map_grid(const std::string& name) {
  MapWatch unwatched;
  const Grid grid = load_for_output(name, unwatched).grid;
  std::string row(grid.width(), ' ');
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) row[x] = ground_symbols[static_cast<int>(grid.at({x, y}))];
    fmt::print("{}\n", row);
  }
}

void render_map_file(const std::string& name, const std::filesystem::path& output, const RenderOptions& options) {
  MapWatch files;
  const Map map = load_for_output(name, files);
  if (files.has(output)) throw Error("the picture would replace the map, or one of its files: give -o another name");
  const Image tiles = decode_image(find_embedded(map_tool_images(), fmt::format("{}.png", name_of(map.theme))).value());
  RenderOptions with_things = options;
  with_things.theme_tiles = &tiles;
  write_file_atomically(output, render_png(map, map.art.empty() ? tiles : map.art.atlas, with_things));
}

void generate_map_file(const GenerateOptions& options, const std::filesystem::path& output) {
  if (is_tiled_file(output)) throw Error("a generated map is a CSV grid: give -o a name that ends in .csv");
  const MapRecipe recipe{
      .layout =
          static_cast<MapLayout>(blaming("--layout", [&] { return choice_among(options.layout, map_layout_names); })),
      .theme = static_cast<Theme>(blaming("--theme", [&] { return choice_among(options.theme, theme_names); })),
      .size = options.size ? parse_map_size(*options.size) : Cell{},
      .seed = options.seed};
  write_file_atomically(output, bytes_of(write_csv(generate_map(recipe))));
}

}  // namespace gridfire
