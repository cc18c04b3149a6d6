#pragma once

#include <toml++/toml.h>

#include <filesystem>

namespace gridfire {

/// Throws `Error` with the line and the column, and with the parser's words unless they might quote a secret.
toml::table read_toml_file(const std::filesystem::path& path, std::size_t limit);

}  // namespace gridfire
