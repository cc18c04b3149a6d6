#pragma once

#include <string>
#include <string_view>

namespace gridfire {

/// These give the byte at which the character before or after `at` starts.
std::size_t previous_character(std::string_view text, std::size_t at);
std::size_t next_character(std::string_view text, std::size_t at);

/// Gives the byte after the cluster that starts at `at`: a letter with its marks, or a whole emoji.
std::size_t next_cluster(std::string_view text, std::size_t at);

/// Gives how many bytes at the start of `text` must be shaped together, in at most `most_clusters`. It is zero for
/// plain ASCII. Words of a script that joins or turns its letters stay in one run, with what lies between them.
std::size_t shaped_run_size(std::string_view text, int most_clusters);

/// Takes the first character off `text`, which must not be empty. A byte that starts no character gives '?'.
char32_t cut_character(std::string_view& text);
std::string encode_utf8(char32_t character);

}  // namespace gridfire
