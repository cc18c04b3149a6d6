#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace gridfire {

/// The number that all of `text` spells, if it fits a `Number`. A whole number may be given a `base`, such as 16.
template <class Number>
std::optional<Number> number_in(std::string_view text, auto... base) {
  Number value{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace gridfire
