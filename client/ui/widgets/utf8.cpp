#include "client/ui/widgets/utf8.hpp"

#include <utf8proc.h>

#include <array>
#include <utility>

#include "common/core/bytes.hpp"

namespace gridfire {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

/// The alphabets before Hebrew are drawn a letter at a time, and so is the punctuation that the game's own text has.
bool starts_shaped_word(std::string_view text) {
  const char32_t character = cut_character(text);
  return character >= 0x590 && (character < 0x1e00 || character >= 0x2c00);
}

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

std::size_t next_cluster(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(at);
  utf8proc_int32_t state = 0;
  for (auto last = static_cast<utf8proc_int32_t>(cut_character(rest)); !rest.empty();) {
    const std::size_t end = text.size() - rest.size();
    const auto next = static_cast<utf8proc_int32_t>(cut_character(rest));
    if (utf8proc_grapheme_break_stateful(std::exchange(last, next), next, &state)) return end;
  }
  return text.size();
}

std::size_t shaped_run_size(std::string_view text, int most_clusters) {
  if (is_ascii(text[0]) && (text.size() == 1 || is_ascii(text[1]))) return 0;
  std::size_t end = next_cluster(text, 0);
  if (!starts_shaped_word(text)) return end == 1 && is_ascii(text[0]) ? 0 : end;
  // A run that is too long ends between words if it can.
  std::size_t word_end = 0;
  for (std::size_t at = end; at < text.size(); at = next_cluster(text, at)) {
    if (text[at] == ' ') word_end = end;
    if (--most_clusters == 0) return word_end > 0 ? word_end : end;
    if (starts_shaped_word(text.substr(at))) end = next_cluster(text, at);
    if (const int letter = text[at] | ' '; letter >= 'a' && letter <= 'z') break;
  }
  return end;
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
