#include "client/ui/widgets/phrase.hpp"

namespace gridfire {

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

}  // namespace gridfire
