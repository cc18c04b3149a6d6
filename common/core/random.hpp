#pragma once

#include <cstdint>

namespace gridfire {

/// Spreads every bit of `value` over the result (the SplitMix64 finaliser). Not for secrets.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// The game's dice: the same rolls from the same seed under any compiler, which <random>'s distributions do not
/// promise. Roll once in a statement, as compilers evaluate arguments in different orders.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() { return scramble(state += 0x9e3779b97f4a7c15); }
  /// From zero to `count - 1`.
  constexpr int below(int count) { return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(count) >> 32); }
  /// Both ends included.
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  constexpr bool percent(int chance) { return below(100) < chance; }
};

}  // namespace gridfire
