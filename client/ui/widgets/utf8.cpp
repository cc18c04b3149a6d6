#include "client/ui/widgets/utf8.hpp"

#include <utf8proc.h>

#include <array>

#include "common/core/bytes.hpp"

namespace gridfire {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

std::size_t previous_character(std::string_view text, std::size_t at) {
  if (at > 0) --at;
  while (at > 0 && continues_character(text[at])) --at;
  return at;
}

std::size_t next_character(std::string_view text, std::size_t at) {
  if (at < text.size()) ++at;
  while (at < text.size() && continues_character(text[at])) ++at;
  return at;
}

char32_t cut_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &code);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? code : '?';
}

std::string encode_utf8(char32_t character) {
  std::array<std::uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data())};
}

}  // namespace gridfire
