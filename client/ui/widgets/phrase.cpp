#include "client/ui/widgets/phrase.hpp"

namespace gridfire {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

Phrase Phrase::title(std::string_view name) {
  Phrase phrase("{}", name);
  std::replace(phrase.letters_.begin(), phrase.letters_.begin() + phrase.size_, '_', ' ');
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') phrase.letters_[0] = static_cast<char>(name[0] - 'a' + 'A');
  return phrase;
}

Phrase Phrase::clock(Duration time) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(time, Duration{})).count();
  return Phrase("{}:{:02}", seconds / 60, seconds % 60);
}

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

}  // namespace gridfire
