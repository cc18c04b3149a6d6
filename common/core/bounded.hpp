#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/core/text.hpp"

namespace gridfire {

/// An integer from `Low` to `High`. What is assigned to it is clamped.
template <std::int64_t Low, std::int64_t High>
class Ranged {
 public:
  using Value = std::conditional_t<(Low >= INT32_MIN && High <= INT32_MAX), int, std::int64_t>;
  static constexpr Value low = Low;
  static constexpr Value high = High;

  constexpr Ranged() = default;
  constexpr Ranged(std::int64_t value) : value_(static_cast<Value>(std::clamp(value, Low, High))) {}
  constexpr operator Value() const { return value_; }

 private:
  Value value_ = static_cast<Value>(std::clamp<std::int64_t>(0, Low, High));
};

/// A vector that never holds more than `Capacity` items.
template <class T, std::size_t Capacity>
class BoundedVector : private std::vector<T> {
  using Items = std::vector<T>;

 public:
  static constexpr std::size_t limit = Capacity;

  BoundedVector() = default;
  BoundedVector(std::initializer_list<T> items) { assign(items); }

  using Items::back, Items::begin, Items::clear, Items::data, Items::empty, Items::end, Items::erase, Items::front,
      Items::pop_back, Items::size, Items::operator[];
  using typename Items::const_iterator, typename Items::iterator, typename Items::value_type;

  [[nodiscard]] bool full() const { return size() == Capacity; }
  /// False, and nothing is added, when full.
  bool push_back(T item) {
    if (full()) return false;
    Items::push_back(std::move(item));
    return true;
  }
  void resize(std::size_t count) { Items::resize(std::min(count, Capacity)); }
  /// Keeps the first `Capacity` of `items`.
  template <class Range>
  void assign(const Range& items) {
    Items::assign(std::begin(items), std::begin(items) + std::min(std::size(items), Capacity));
  }

  friend bool operator==(const BoundedVector& a, const BoundedVector& b) { return std::ranges::equal(a, b); }
};

/// Text of at most `Capacity` bytes that has been through `clean_text`, and so is safe to show and to log.
template <std::size_t Capacity>
class BoundedString {
 public:
  static constexpr std::size_t limit = Capacity;

  BoundedString() = default;
  BoundedString(std::string_view text) : text_(clean_text(text, Capacity)) {}
  BoundedString(const std::string& text) : BoundedString(std::string_view(text)) {}
  BoundedString(const char* text) : BoundedString(std::string_view(text)) {}

  [[nodiscard]] const std::string& str() const { return text_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  friend bool operator==(const BoundedString&, const BoundedString&) = default;

 private:
  std::string text_;
};

}  // namespace gridfire
