#include "server/app/toml_file.hpp"

#include <sstream>

#include "common/core/error.hpp"
#include "common/io/files.hpp"

namespace gridfire {

toml::table read_toml_file(const std::filesystem::path& path, std::size_t limit) {
  const std::string text(text_of(read_file(path, limit)));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    std::istringstream lines(text);
    std::string line;
    for (toml::source_index number = 0; number < place.line; ++number) std::getline(lines, line);
    const bool secret = line.find("password") != std::string::npos || line.find("secret") != std::string::npos;
    throw Error("{}:{}:{}: {} (this is TOML: write key = 12, key = true or key = \"text\")", path.string(), place.line,
                place.column, secret ? "cannot read this line" : error.description());
  }
}

}  // namespace gridfire
