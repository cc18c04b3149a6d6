#include "common/core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include "common/core/bytes.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

enum class Glyph : std::uint8_t { visible, accent, space, unwanted };

Glyph classify(utf8proc_int32_t code) {
  constexpr utf8proc_int32_t blank_braille = 0x2800;
  if (code == '\t' || code == '\n' || code == '\r' || code == blank_braille) return Glyph::space;
  const utf8proc_property_t& property = *utf8proc_get_property(code);
  if (property.ignorable != 0) return Glyph::unwanted;
  switch (property.category) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return Glyph::space;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
      return Glyph::accent;
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_CO:
      return Glyph::unwanted;
    default:
      return Glyph::visible;
  }
}

}  // namespace

std::string_view clean_text_into(std::string_view text, std::span<char> room) {
  constexpr int max_accents = 3;
  std::size_t used = 0;
  bool gap = false;
  int accents_left = 0;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &code);
    const std::string_view character = text.substr(0, std::max<utf8proc_ssize_t>(size, 1));
    text.remove_prefix(character.size());
    const Glyph glyph = size > 0 ? classify(code) : Glyph::unwanted;
    if (glyph == Glyph::space) {
      gap = used > 0;
      accents_left = 0;
    } else if (glyph == Glyph::visible || (glyph == Glyph::accent && accents_left > 0)) {
      if (used + character.size() + (gap ? 1 : 0) > room.size()) break;
      if (gap) room[used++] = ' ';
      used += character.copy(&room[used], character.size());
      gap = false;
      accents_left = glyph == Glyph::visible ? max_accents : accents_left - 1;
    }
  }
  return {room.data(), used};
}

std::string clean_text(std::string_view text, std::size_t max_bytes) {
  std::string clean(std::min(text.size(), max_bytes), ' ');
  clean.resize(clean_text_into(text, clean).size());
  return clean;
}

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text).data(), std::ssize(text), nullptr, 0, utf8proc_option_t{}) >= 0;
}

void expect_utf8(std::string_view text) {
  if (!is_utf8(text) || text.find('\0') != text.npos) {
    throw Error("this is not UTF-8 text (it may be ANSI or UTF-16): save it as UTF-8");
  }
}

std::string folded(std::string_view text) {
  const std::string clean = clean_text(text, text.size());
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> key(utf8proc_NFKC_Casefold(bytes_of(clean).data()),
                                                                    &std::free);
  if (!key) throw std::bad_alloc();
  return reinterpret_cast<const char*>(key.get());
}

std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string nearest_word(std::string_view word, std::span<const std::string> choices) {
  const std::string key = folded(word.substr(0, 100));
  const auto nearest =
      std::ranges::min_element(choices, {}, [&](const std::string& choice) { return edits_between(key, choice); });
  return nearest == choices.end() ? std::string() : *nearest;
}

}  // namespace gridfire
