#pragma once

// The subcommands of gridfire-map. Each prints to standard output, and throws `Error` if it fails.

#include <filesystem>
#include <optional>
#include <string>

#include "server/mapfile/render.hpp"

namespace gridfire {

struct CheckOptions {
  bool json = false;
  /// Problems are a failure even if the map can be played.
  bool strict = false;
};

struct GenerateOptions {
  std::string theme = "meadow";
  std::string layout = "arena";
  /// Without one, the layout has its usual size.
  std::optional<std::string> size;
  std::uint64_t seed = 1;
};

void check_map(const std::string& name, const CheckOptions& options);
void print_map_grid(const std::string& name);
void render_map_file(const std::string& name, const std::filesystem::path& output, const RenderOptions& options);
void generate_map_file(const GenerateOptions& options, const std::filesystem::path& output);

}  // namespace gridfire
