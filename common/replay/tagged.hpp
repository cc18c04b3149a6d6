#pragma once

// Tagged fields, which a reader can skip without knowing them. A field is a key, which is twice its tag, and a number;
// or a key that is one more, a size, and that many bytes. Keys and sizes are LEB128, and numbers are zigzag LEB128.
//
// One function lists a type's fields for both directions: `void stored_fields(auto& io, Type& value)`. A field that the
// file lacks keeps its default, and one that is out of range fails the whole read. Tags are never reused.

#include <optional>
#include <utility>

#include "common/core/bounded.hpp"
#include "common/core/bytes.hpp"
#include "common/core/stored_number.hpp"

namespace gridfire {

inline void append_unsigned(Bytes& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<std::uint8_t>(number | 0x80));
  out.push_back(static_cast<std::uint8_t>(number));
}

inline void append_number(Bytes& out, std::int64_t number) {
  append_unsigned(out, static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
}

inline std::optional<std::uint64_t> take_unsigned(ByteView& bytes) {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at < bytes.size() && at < 10; ++at) {
    number |= std::uint64_t{bytes[at] & 0x7fU} << (7 * at);
    if (bytes[at] >= 0x80) continue;
    bytes = bytes.subspan(at + 1);
    return number;
  }
  return std::nullopt;
}

inline std::optional<std::int64_t> take_number(ByteView& bytes) {
  const auto folded = take_unsigned(bytes);
  return folded ? std::optional(static_cast<std::int64_t>(*folded >> 1 ^ (0 - (*folded & 1)))) : std::nullopt;
}

struct TaggedField {
  std::uint64_t key = 0;
  ByteView bytes;  ///< Those of the number, if it is one.
};

constexpr std::uint64_t number_key(int tag) { return 2 * static_cast<std::uint64_t>(tag); }
constexpr std::uint64_t bytes_key(int tag) { return number_key(tag) + 1; }

/// Takes the first field off `bytes`. It gives nothing, and takes nothing, if there is not a whole one.
std::optional<TaggedField> take_field(ByteView& bytes);

constexpr std::int64_t position_in(const auto& codes, auto value) {
  return std::ranges::find(codes, value) - codes.begin();
}

constexpr std::int64_t latest_stored_tick = std::int64_t{1} << 48;

/// An item of a list of numbers.
void stored_fields(auto& io, int& item) { io.number(1, item, INT32_MIN, INT32_MAX); }

class TaggedWriter {
 public:
  explicit TaggedWriter(Bytes& out) : out_(out) {}

  void number(int tag, const auto& value, auto /*lowest*/, auto /*highest*/) {
    append_unsigned(out_, number_key(tag));
    append_number(out_, stored_number(value));
  }
  template <class T>
  void number(int tag, const std::optional<T>& value, auto lowest, auto highest) {
    if (value) number(tag, *value, lowest, highest);
  }
  static void require(bool /*holds*/) {}
  void flag(int tag, bool value) { number(tag, value, 0, 1); }
  /// Stores a value as its position in `codes`.
  void code(int tag, auto value, const auto& codes) { number(tag, position_in(codes, value), 0, 0); }

  void bytes(int tag, ByteView value);
  void text(int tag, const std::string& value) { bytes(tag, bytes_of(value)); }
  template <std::size_t Capacity>
  void text(int tag, const BoundedString<Capacity>& value) {
    bytes(tag, bytes_of(value.str()));
  }

  void nested(int tag, auto& value) {
    append_unsigned(out_, bytes_key(tag));
    const std::size_t start = out_.size();
    out_.push_back(0);
    stored_fields(*this, value);
    fill_in_size(start);
  }
  template <class T>
  void nested(int tag, std::optional<T>& value) {
    if (value) nested(tag, *value);
  }
  /// A list is its tag once for each item.
  void list(int tag, auto& items) {
    for (auto& item : items) nested(tag, item);
  }

 private:
  void fill_in_size(std::size_t at);

  Bytes& out_;
};

class TaggedReader {
 public:
  explicit TaggedReader(ByteView fields);

  [[nodiscard]] bool ok() const { return ok_; }
  void require(bool holds) { ok_ = ok_ && holds; }

  template <class T>
  void number(int tag, T& value, auto lowest, auto highest) {
    if (const auto found = find_number(tag, stored_number(lowest), stored_number(highest))) {
      value = from_stored_number<T>(*found);
    }
  }
  template <class T>
  void number(int tag, std::optional<T>& value, auto lowest, auto highest) {
    if (find(number_key(tag))) number(tag, value.emplace(), lowest, highest);
  }
  void flag(int tag, bool& value) { number(tag, value, 0, 1); }
  void code(int tag, auto& value, const auto& codes) {
    if (const auto found = find_number(tag, 0, std::ssize(codes) - 1)) value = codes[*found];
  }

  void bytes(int tag, ByteView& value) const { value = find(bytes_key(tag)).value_or(value); }
  void text(int tag, auto& value) const {
    if (const auto found = find(bytes_key(tag))) value = text_of(*found);
  }

  void nested(int tag, auto& value) {
    if (const auto found = find(bytes_key(tag))) read_into(*found, value);
  }
  template <class T>
  void nested(int tag, std::optional<T>& value) {
    if (const auto found = find(bytes_key(tag))) read_into(*found, value.emplace());
  }
  template <class T, std::size_t Capacity>
  void list(int tag, BoundedVector<T, Capacity>& items) {
    ByteView rest = fields_;
    while (const auto field = take_field(rest)) {
      if (field->key != bytes_key(tag)) continue;
      require(!items.full());
      if (!ok_) return;
      items.push_back({});
      read_into(field->bytes, items.back());
    }
  }

  void read_into(ByteView fields, auto& value) {
    TaggedReader inner(fields);
    stored_fields(inner, value);
    require(inner.ok());
  }

 private:
  [[nodiscard]] std::optional<ByteView> find(std::uint64_t key) const;
  std::optional<std::int64_t> find_number(int tag, std::int64_t lowest, std::int64_t highest);

  ByteView fields_;
  bool ok_ = true;
};

/// Appends a field whose own fields are `columns`, with tags from one, and empties them. Empty ones are left out.
void append_columns(Bytes& out, int tag, std::span<Bytes> columns);
/// Points each of `columns` to its field, if there is one. Says whether `fields` are whole.
bool find_columns(ByteView fields, std::span<ByteView> columns);

template <class T>
Bytes to_fields(T value) {
  Bytes bytes;
  TaggedWriter writer(bytes);
  stored_fields(writer, value);
  return bytes;
}

template <class T>
std::optional<T> from_fields(ByteView fields) {
  T value{};
  TaggedReader reader(fields);
  stored_fields(reader, value);
  return reader.ok() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace gridfire
