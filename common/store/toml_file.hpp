#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string_view>

namespace gridfire {

/// The most full stops on one line. The parser recurses once for each one in a key and sets no limit of its own, so
/// this and `TOML_MAX_NESTED_VALUES` bound its stack.
constexpr int max_toml_dots = 2000;

/// Throws `Error` with `source`, the line and the column, and with the parser's words unless they might quote a secret.
toml::table parse_toml(std::string_view text, std::string_view source);

/// The same for a file of at most `limit` bytes.
toml::table read_toml_file(const std::filesystem::path& path, std::size_t limit);

}  // namespace gridfire
