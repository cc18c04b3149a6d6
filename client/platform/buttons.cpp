#include "client/platform/buttons.hpp"

#include <array>

namespace gridfire {
namespace {

/// These follow `button_names` from "Pad A" on, for each `PadStyle`. Nintendo's A is "Pad A", though it lies elsewhere.
constexpr std::array<std::array<std::string_view, 12>, 3> pad_labels{{
    {"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3"},
    {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3"},
    {"A", "B", "X", "Y", "L", "R", "ZL", "ZR", "Minus", "Plus", "L stick", "R stick"},
}};

}  // namespace

bool Button::on_keyboard() const { return index_ != 0 && index_ < Button("Left click").index_; }
bool Button::on_gamepad() const { return index_ >= Button("Pad A").index_; }

std::string Button::label(PadStyle style) const {
  if (name().size() == 1 && !digit()) {
    std::string text = character_on_key(*this);
    if (text.size() == 1 && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
  }
  const auto& labels = pad_labels[static_cast<std::size_t>(style)];
  const std::size_t on_pad = index_ - Button("Pad A").index_;
  return std::string(on_gamepad() && on_pad < labels.size() ? labels[on_pad] : name());
}

}  // namespace gridfire
