#pragma once

#include <type_traits>

#include "common/core/time.hpp"

namespace gridfire {

/// The number that stands for an integer, an id, a distance, an angle or a time.
template <class T>
constexpr std::int64_t stored_number(const T& value) {
  if constexpr (requires { value.raw; }) {
    return value.raw;
  } else if constexpr (requires { value.count(); }) {
    return value.count();
  } else if constexpr (std::is_same_v<T, Tick>) {
    return number_of(value);
  } else {
    return static_cast<std::int64_t>(value);
  }
}

template <class T>
constexpr T from_stored_number(std::int64_t number) {
  if constexpr (requires { T::raw; }) {
    return {static_cast<decltype(T::raw)>(number)};
  } else if constexpr (std::is_same_v<T, Tick>) {
    return Tick(Ticks(number));
  } else {
    return static_cast<T>(number);
  }
}

}  // namespace gridfire
