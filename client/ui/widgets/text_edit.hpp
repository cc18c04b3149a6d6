#pragma once

#include <algorithm>
#include <string>

#include "client/platform/clipboard.hpp"
#include "client/platform/input_event.hpp"

namespace gridfire {

/// One line of UTF-8 that is being typed. Places in it are counted in bytes, and always lie between characters.
class TextEdit {
 public:
  explicit TextEdit(std::size_t most_bytes = 0, std::string text = "")
      : text_(std::move(text)), most_bytes_(most_bytes), caret_(text_.size()), anchor_(caret_) {}

  /// Returns false if the event means nothing to a text.
  bool take(const InputEvent& event, const TextClipboard& clipboard);
  /// Replaces the selection with as much of `text` as there is room for.
  void insert(std::string_view text);
  void move_caret(std::size_t to, bool selecting);
  void select_all();

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t caret() const { return caret_; }
  [[nodiscard]] std::size_t selection_start() const { return std::min(caret_, anchor_); }
  [[nodiscard]] std::size_t selection_end() const { return std::max(caret_, anchor_); }

 private:
  void take_shortcut(Shortcut shortcut, const TextClipboard& clipboard);

  std::string text_;
  std::size_t most_bytes_;
  std::size_t caret_;
  std::size_t anchor_;
};

}  // namespace gridfire
