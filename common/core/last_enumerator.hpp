#pragma once

#include <string_view>
#include <type_traits>

namespace gridfire {

/// Whether the enum has a name for `Value`. GCC and Clang spell any other value as a cast, as in "[Value = (Kind)3]".
template <auto Value>
consteval bool has_enumerator() {
  const std::string_view spelt = static_cast<const char*>(__PRETTY_FUNCTION__);
  return spelt[spelt.find_last_not_of("0123456789]")] != ')';
}

/// Whether `Value` ends an enum that has no gaps. A list or a range asserts this, so that it cannot miss a new value.
template <auto Value>
consteval bool is_last_enumerator() {
  using Enum = decltype(Value);
  return has_enumerator<Value>() && !has_enumerator<static_cast<Enum>(static_cast<int>(Value) + 1)>();
}

/// Whether a list that holds no value twice holds every value of its enum.
template <const auto& Values>
consteval bool lists_every_enumerator() {
  using Enum = std::remove_cvref_t<decltype(Values[0])>;
  return is_last_enumerator<static_cast<Enum>(Values.size() - 1)>();
}

}  // namespace gridfire
