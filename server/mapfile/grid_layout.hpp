#pragma once

// These find where the cells of a grid begin and end in its text. Only the end of the text is examined, as a title may
// hold anything.

#include <cstdint>
#include <string_view>

namespace gridfire {

enum class GridLayout : std::uint8_t {
  separated,   ///< `01,00,01`, with commas, semicolons, tabs or bars.
  spaced,      ///< `1 0 1`
  characters,  ///< `#.#`
};

/// Returns `separated` if the last row is good that way, and otherwise the layout that most lines have.
GridLayout find_layout(std::string_view text);

/// Returns the separator that most often follows a number.
char find_separator(std::string_view text);

/// Whether a line of a spaced or character grid is a title, a key or a rule, which is not split into cells.
bool is_caption(std::string_view line, GridLayout layout);

}  // namespace gridfire
