#include "client/ui/hud/key_names.hpp"

namespace gridfire {
namespace {

std::optional<Phrase> control_called(const KeyNames& keys, std::string_view word) {
  if (keys.touch && (word == "move" || word == "aim"))
    return Phrase("your {} thumb", word == "move" ? "left" : "right");
  if (keys.touch && word == "fire") return Phrase("the Fire stick out");
  if (word == "move") return keys.gamepad ? Phrase("the left stick") : keys.moving();
  if (word == "aim") return Phrase("the {}", keys.gamepad ? "right stick" : "mouse");
  const std::optional<Action> action = named<Action>(action_names, word);
  if (!action) return std::nullopt;
  const std::string key = keys.of(*action);
  return key.empty() ? Phrase("(no key: see Settings)") : Phrase("{}", key);
}

}  // namespace

Phrase KeyNames::moving() const {
  if (touch) return Phrase("Left thumb");
  if (gamepad) return Phrase("Left stick");
  return Phrase("{} {} {} {}", of(Action::up), of(Action::left), of(Action::down), of(Action::right));
}

Phrase KeyNames::fill_in(std::string_view hint) const {
  Phrase filled;
  while (!hint.empty()) {
    const std::size_t close = hint.starts_with('{') ? hint.find('}') : std::string_view::npos;
    const std::optional<Phrase> control =
        close == std::string_view::npos ? std::nullopt : control_called(*this, hint.substr(1, close - 1));
    const std::string_view piece = hint.substr(0, control ? close + 1 : hint.find('{', 1));
    filled.append("{}", control ? control->view() : piece);
    hint.remove_prefix(piece.size());
  }
  return filled;
}

}  // namespace gridfire
