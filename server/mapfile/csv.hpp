#pragma once

#include <string>
#include <string_view>

#include "server/mapfile/draft.hpp"

namespace gridfire {

/// Room for the largest map with every cell quoted and padded.
constexpr std::size_t max_csv_bytes = std::size_t{128} << 20;

/// Reads a grid of the codes in codes.hpp, as a person or a spreadsheet saves it. `file` is for messages.
MapDraft read_csv(std::string_view text, const std::string& file);

std::string write_csv(const Grid& grid);

}  // namespace gridfire
