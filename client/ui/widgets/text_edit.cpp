#include "client/ui/widgets/text_edit.hpp"

#include "client/ui/widgets/utf8.hpp"
#include "common/core/text.hpp"

namespace gridfire {

void TextEdit::move_caret(std::size_t to, bool selecting) {
  caret_ = std::min(to, text_.size());
  if (!selecting) anchor_ = caret_;
}

void TextEdit::select_all() {
  anchor_ = 0;
  caret_ = text_.size();
}

void TextEdit::insert(std::string_view text) {
  const std::size_t start = selection_start();
  text_.erase(start, selection_end() - start);
  const std::size_t room = most_bytes_ - std::min(most_bytes_, text_.size());
  if (text.size() > room) text = text.substr(0, previous_character(text, room + 1));
  text_.insert(start, text);
  move_caret(start + text.size(), false);
}

void TextEdit::take_shortcut(Shortcut shortcut, const TextClipboard& clipboard) {
  if (shortcut == Shortcut::select_all) {
    select_all();
  } else if (shortcut == Shortcut::paste) {
    insert(clean_text(clipboard.get(), most_bytes_));
  } else if (caret_ != anchor_) {
    clipboard.set(text_.substr(selection_start(), selection_end() - selection_start()));
    if (shortcut == Shortcut::cut) insert("");
  }
}

bool TextEdit::take(const InputEvent& event, const TextClipboard& clipboard) {
  if (event.kind == InputEvent::Kind::text) {
    insert(encode_utf8(event.character));
    return true;
  }
  if (event.kind != InputEvent::Kind::press) return false;
  const Button key = event.button;
  const bool collapses = caret_ != anchor_ && !event.shift;
  if (event.shortcut != Shortcut::none) {
    take_shortcut(event.shortcut, clipboard);
  } else if (key == "Left") {
    move_caret(collapses ? selection_start() : previous_character(text_, caret_), event.shift);
  } else if (key == "Right") {
    move_caret(collapses ? selection_end() : next_character(text_, caret_), event.shift);
  } else if (key == "Home" || key == "End") {
    move_caret(key == "Home" ? 0 : text_.size(), event.shift);
  } else if (key == "Backspace" || key == "Delete") {
    if (caret_ == anchor_) caret_ = key == "Delete" ? next_character(text_, caret_) : previous_character(text_, caret_);
    insert("");
  } else {
    return key == "Space";
  }
  return true;
}

}  // namespace gridfire
