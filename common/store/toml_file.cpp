// The library is compiled here, with the limit on nesting that CMakeLists.txt gives it.
#define TOML_IMPLEMENTATION
#include "common/store/toml_file.hpp"

#include <algorithm>
#include <array>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

void check_lines(std::string_view text, std::string_view source) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    blaming(fmt::format("{}:{}", source, number), [&] { expect_utf8(line); });
    if (std::ranges::count(line, '.') > max_toml_dots) {
      throw Error("{}:{}: a line holds at most {} full stops", source, number, max_toml_dots);
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

bool line_may_be_secret(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  const std::string words = folded(text.substr(0, std::min<std::size_t>(text.find('\n'), 1000)));
  constexpr std::array<std::string_view, 3> signs{"password", "secret", "token"};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return words.find(sign) != words.npos; });
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view source) {
  check_lines(text, source);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    throw Error("{}:{}:{}: {} (this is TOML: write key = 12, key = true or key = \"text\")", source, line, column,
                line_may_be_secret(text, line) ? "cannot read this line" : clean_text(error.description(), 200));
  }
}

toml::table read_toml_file(const std::filesystem::path& path, std::size_t limit) {
  return parse_toml(text_of(read_file(path, limit)), path.string());
}

}  // namespace gridfire
