#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace gridfire {

/// Returns the value whose name in `names` is `name`.
template <class Enum, std::size_t Size>
constexpr std::optional<Enum> named(const std::array<std::string_view, Size>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace gridfire
