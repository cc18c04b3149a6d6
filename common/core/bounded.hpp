#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/core/check.hpp"
#include "common/core/text.hpp"

namespace gridfire {

/// An integer from `Low` to `High`. Assigning any other value aborts.
template <std::int64_t Low, std::int64_t High>
class Ranged {
 public:
  using Value = std::conditional_t<(Low >= INT32_MIN && High <= INT32_MAX), int, std::int64_t>;
  static constexpr Value low = Low;
  static constexpr Value high = High;

  constexpr Ranged() = default;
  constexpr Ranged(std::int64_t value) : value_(static_cast<Value>(check_range(value, Low, High))) {}
  constexpr operator Value() const { return value_; }

 private:
  Value value_ = static_cast<Value>(std::clamp<std::int64_t>(0, Low, High));
};

/// The value of `Field` that is nearest to `value`. It suits numbers that are only shown, such as a ping or a score.
template <class Field>
constexpr Field saturated(std::int64_t value) {
  return Field{std::clamp<std::int64_t>(value, Field::low, Field::high)};
}

/// A vector of at most `Capacity` items, which aborts if it is given more. A small one never allocates.
template <class T, std::size_t Capacity>
class BoundedVector {
 public:
  using value_type = T;
  using const_iterator = const T*;
  static constexpr std::size_t limit = Capacity;

  BoundedVector() = default;
  BoundedVector(std::initializer_list<T> items) { assign(items); }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] bool full() const { return size() == Capacity; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] T* end() { return begin() + size(); }
  [[nodiscard]] const T* end() const { return begin() + size(); }
  [[nodiscard]] T& back() { return (*this)[size() - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size() - 1]; }
  T& operator[](std::size_t index) { return std::span(*this)[index]; }
  const T& operator[](std::size_t index) const { return std::span(*this)[index]; }

  void push_back(T item) {
    resize(size() + 1);
    back() = std::move(item);
  }
  /// Adds `item` if there is room, and says whether there was.
  bool try_push_back(T item) {
    if (full()) return false;
    push_back(std::move(item));
    return true;
  }
  void resize(std::size_t count) { items_.resize(check_range(static_cast<std::int64_t>(count), 0, Capacity)); }
  void clear() { resize(0); }
  template <class Range>
  void assign(const Range& items) {
    resize(std::size(items));
    std::copy_n(std::begin(items), size(), begin());
  }

  friend bool operator==(const BoundedVector& a, const BoundedVector& b) { return std::ranges::equal(a, b); }

 private:
  struct InPlace {
    std::array<T, Capacity> items{};
    std::size_t count = 0;

    [[nodiscard]] T* data() { return items.data(); }
    [[nodiscard]] const T* data() const { return items.data(); }
    [[nodiscard]] std::size_t size() const { return count; }
    void resize(std::size_t wanted) {
      while (count < wanted) items[count++] = T{};
      count = wanted;
    }
  };

  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers.
  std::conditional_t<Capacity * sizeof(T) <= 2048, InPlace, std::vector<T>> items_;
};

/// Text that has been through `clean_text`, and so is safe to show and to log. Longer text is cut to `Capacity` bytes
/// on purpose, because people write it.
template <std::size_t Capacity>
class BoundedString {
 public:
  static constexpr std::size_t limit = Capacity;

  BoundedString() = default;
  BoundedString(std::string_view text) : size_(clean_text_into(text, letters_).size()) {}
  BoundedString(const std::string& text) : BoundedString(std::string_view(text)) {}
  BoundedString(const char* text) : BoundedString(std::string_view(text)) {}

  [[nodiscard]] std::string_view str() const { return {letters_.data(), size_}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  friend bool operator==(const BoundedString& a, const BoundedString& b) { return a.str() == b.str(); }

 private:
  std::array<char, Capacity> letters_{};
  std::size_t size_ = 0;
};

}  // namespace gridfire
