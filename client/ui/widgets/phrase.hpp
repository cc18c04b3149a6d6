#pragma once

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "common/rules/match_status.hpp"

namespace gridfire {

/// Formatted text that lives on the stack, so that drawing the HUD allocates nothing. What does not fit is cut off.
class Phrase {
 public:
  Phrase() = default;
  template <class... Args>
  explicit Phrase(fmt::format_string<Args...> format, Args&&... args) {
    append(format, std::forward<Args>(args)...);
  }

  template <class... Args>
  void append(fmt::format_string<Args...> format, Args&&... args) {
    const std::size_t room = letters_.size() - size_;
    size_ += std::min(fmt::format_to_n(letters_.data() + size_, room, format, std::forward<Args>(args)...).size, room);
  }

  /// "machine_gun" becomes "Machine gun".
  static Phrase title(std::string_view name);
  /// Gives "4:07", rounded up.
  static Phrase clock(Duration time);

  [[nodiscard]] std::string_view view() const { return {letters_.data(), size_}; }
  operator std::string_view() const { return view(); }

 private:
  std::array<char, 320> letters_;
  std::size_t size_ = 0;
};

}  // namespace gridfire
