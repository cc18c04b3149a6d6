#include "common/protocol/command_messages.hpp"

#include <sstream>

#include "common/core/error.hpp"

namespace gridfire {

PackedWords pack_words(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += word + '\0';
  if (text.size() > PackedWords::limit) throw Error("a command is at most {} bytes long", PackedWords::limit - 1);
  PackedWords packed;
  packed.assign(bytes_of(text));
  return packed;
}

std::vector<std::string> unpack_words(ByteView packed) {
  std::istringstream text{std::string(text_of(packed))};
  std::vector<std::string> words;
  for (std::string word; std::getline(text, word, '\0');) words.push_back(word);
  return words;
}

}  // namespace gridfire
