#include "common/io/toml_file.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

/// The place after the string that starts at `at`. The parser never gets past one that is broken.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const bool is_long = text.substr(at, 3) == std::string(3, quote);
  const std::string_view delimiter = text.substr(at, is_long ? 3 : 1);
  for (at += delimiter.size(); at < text.size() && !text.substr(at).starts_with(delimiter); ++at) {
    if (quote == '"' && text[at] == '\\') ++at;
  }
  // A long string may end in quotes of its own.
  return is_long ? text.find_first_not_of(quote, at) : at + 1;
}

void refuse_deep_keys(std::string_view text, std::string_view source) {
  constexpr std::string_view signs = ".#'\"";
  int dots = 0;
  for (std::size_t at = text.find_first_of(signs); at != text.npos; at = text.find_first_of(signs, at)) {
    if (text[at] != '.') {
      at = text[at] == '#' ? text.find('\n', at) : end_of_string(text, at);
    } else if (++at; ++dots > max_toml_dots) {
      throw Error("{}:{}: a file holds at most {} full stops outside quotes and comments", source,
                  std::ranges::count(text.substr(0, at), '\n') + 1, max_toml_dots);
    }
  }
}

bool line_may_be_secret(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  const std::string words = folded(text.substr(0, std::min<std::size_t>(text.find('\n'), 1000)));
  return words.find("password") != words.npos || words.find("secret") != words.npos;
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view source) {
  if (text.substr(0, 100).find('\0') != text.npos) {
    throw Error("{} is not UTF-8 text (it may be UTF-16): save it as UTF-8", source);
  }
  refuse_deep_keys(text, source);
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
