#pragma once

#include <string>
#include <string_view>

namespace gridfire {

/// These give the byte at which the character before or after `at` starts.
std::size_t previous_character(std::string_view text, std::size_t at);
std::size_t next_character(std::string_view text, std::size_t at);

/// Takes the first character off `text`, which must not be empty. A byte that starts no character gives '?'.
char32_t cut_character(std::string_view& text);
std::string encode_utf8(char32_t character);

}  // namespace gridfire
