#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/io/process.hpp"
#include "server/maptool/map_commands.hpp"

namespace gridfire {
namespace {

int run_map_tool(int argc, char** argv) {
  CLI::App app("Checks, draws and generates Gridfire maps.", "gridfire-map");
  app.set_version_flag("--version", fmt::format("gridfire-map {}", version()));
  app.require_subcommand(1);

  std::string map;
  std::string output;
  const auto on_map = [&](const std::string& name, const std::string& description) {
    CLI::App* command = app.add_subcommand(name, description);
    command->add_option("FILE", map, "A CSV or Tiled map, or the name of a shipped one")->required();
    return command;
  };

  CheckOptions checking;
  CLI::App* check = on_map("check", "Say what is in a map and what is wrong with it");
  check->add_flag("--json", checking.json, "Print one JSON object");
  check->add_flag("--strict", checking.strict, "Fail on any problem, even if the map can be played");
  check->callback([&] { check_map(map, checking); });

  on_map("grid", "Print the ground: . walkable, # wall, ~ water")->callback([&] { print_map_grid(map); });

  RenderOptions rendering;
  CLI::App* render = on_map("render", "Draw a map as players see it");
  render->add_option("-o,--output", output, "The PNG to write")->required();
  render->add_flag("--markers", rendering.markers, "Add spawns, enemies, pickups, flags, exits and hints");
  render->add_option("--tile-size", rendering.tile_size, "Pixels to a cell, instead of the map's own")
      ->check(CLI::Range(1, max_cell_side));
  render->callback([&] { render_map_file(map, output, rendering); });

  GenerateOptions generating;
  CLI::App* generate = app.add_subcommand("generate", "Make a map of rooms and landmarks, all connected");
  generate->add_option("--theme", generating.theme, fmt::format("One of {}", fmt::join(theme_names, ", ")))
      ->capture_default_str();
  generate->add_option("--layout", generating.layout, "arena, level (of a campaign) or island (for a crowd)")
      ->capture_default_str();
  generate->add_option("--size", generating.size, "WxH, in cells; 56x40 for an arena");
  generate->add_option("--seed", generating.seed, "The same seed gives the same map")->capture_default_str();
  generate->add_option("-o,--output", output, "The CSV to write")->required();
  generate->callback([&] { generate_map_file(generating, output); });

  CLI11_PARSE(app, argc, argv);
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) {
  try {
    return gridfire::run_map_tool(argc, argv);
  } catch (const std::exception& error) {
    gridfire::show_failure("gridfire-map", gridfire::failure_text(error));
    return 1;
  }
}
