#pragma once

#include <cstddef>
#include <ranges>

namespace gridfire {

// A crowd does not fit in the cache. Each use of these says what it gains: how much longer a tick of 1,000 players
// takes without it.

/// Starts to load `size` bytes into the cache, and does not wait.
inline void prefetch_bytes(const void* start, std::size_t size) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < size; at += line) __builtin_prefetch(static_cast<const char*>(start) + at);
  if (size > 0) __builtin_prefetch(static_cast<const char*>(start) + size - 1);
  // Without this, g++ takes a function that only prefetches to do nothing, and drops the calls to it.
  asm volatile("");
}

template <class T>
void prefetch_object(const T& object) {
  prefetch_bytes(&object, sizeof(T));
}

template <std::ranges::contiguous_range Items>
void prefetch_items(const Items& items) {
  prefetch_bytes(std::ranges::data(items), std::ranges::size(items) * sizeof(std::ranges::range_value_t<Items>));
}

}  // namespace gridfire
