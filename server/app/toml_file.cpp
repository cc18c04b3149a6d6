#include "server/app/toml_file.hpp"

#include <algorithm>
#include <sstream>

#include "common/core/error.hpp"
#include "common/io/files.hpp"

namespace gridfire {

toml::table read_toml_file(const std::filesystem::path& path, std::size_t limit) {
  const std::string text(text_of(read_file(path, limit)));
  std::istringstream stream(text);
  std::vector<bool> is_secret{false};  // By the line's number.
  for (std::string line; std::getline(stream, line);) {
    // The parser recurses for each part of a dotted key, and has no limit of its own.
    constexpr int max_dots = 1000;
    if (std::ranges::count(line, '.') > max_dots) {
      throw Error("{}:{}: a line may hold {} full stops at most", path.string(), is_secret.size(), max_dots);
    }
    is_secret.push_back(line.find("password") != std::string::npos || line.find("secret") != std::string::npos);
  }

  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    const bool secret = place.line < is_secret.size() && is_secret[place.line];
    throw Error("{}:{}:{}: {} (this is TOML: write key = 12, key = true or key = \"text\")", path.string(), place.line,
                place.column, secret ? "cannot read this line" : error.description());
  }
}

}  // namespace gridfire
