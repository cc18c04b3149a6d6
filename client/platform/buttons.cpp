#include "client/platform/buttons.hpp"

namespace gridfire {

bool Button::on_keyboard() const { return index_ != 0 && index_ < Button("Left click").index_; }
bool Button::on_gamepad() const { return index_ >= Button("Pad A").index_; }

std::string Button::label() const {
  if (name().size() == 1 && !digit()) {
    std::string text = character_on_key(*this);
    if (text.size() == 1 && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
  }
  return std::string(name().substr(name().starts_with("Pad ") && name()[4] <= 'Z' ? 4 : 0));
}

}  // namespace gridfire
