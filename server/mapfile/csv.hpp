#pragma once

#include <string>
#include <string_view>

#include "server/mapfile/draft.hpp"

namespace gridfire {

/// This has room for the largest map with every cell quoted and padded.
constexpr std::size_t max_csv_bytes = std::size_t{128} << 20;

/// Reads a grid of the codes in codes.hpp, as a person or a spreadsheet saves it, in any `GridLayout`. `file` is for
/// messages.
MapDraft read_csv(std::string_view text, const std::string& file);

/// Whether the text is one layer's tile numbers, as Tiled's "Export As" writes them.
bool is_tiled_export(std::string_view text);
/// Whether most of the text is codes or symbols for ground, as in a map and not in prose.
bool is_mostly_grid(std::string_view text);

/// Writes the theme, the ground, the things and the markers. A cell holds one code, so a marker hides a thing.
std::string write_csv(const Map& map);
inline std::string write_csv(const Grid& ground) { return write_csv(Map{.grid = ground}); }

}  // namespace gridfire
