#pragma once

// These cereal archives pack bits. They know only the bounded types in this file: a message with a bare integer, a
// std::vector or a std::string in it does not compile.

#include <cereal/cereal.hpp>

#include <array>
#include <optional>
#include <variant>

#include "common/core/bounded.hpp"
#include "common/core/last_enumerator.hpp"
#include "common/wire/bits.hpp"

namespace gridfire {

class WireWriter : public cereal::OutputArchive<WireWriter, cereal::AllowEmptyClassElision>, public BitWriter {
 public:
  explicit WireWriter(ByteSpan out) : OutputArchive(this), BitWriter(out) {}
};

class WireReader : public cereal::InputArchive<WireReader, cereal::AllowEmptyClassElision>, public BitReader {
 public:
  explicit WireReader(ByteView in) : InputArchive(this), BitReader(in) {}
};

/// Writes `message` to `out`. The result is empty if it does not fit.
template <class Message>
ByteView encode(const Message& message, ByteSpan out) {
  WireWriter writer(out);
  writer(message);
  return writer.written();
}

/// Returns the bytes of `message`, or none if there would be more than `limit`.
template <class Message>
Bytes encode(const Message& message, std::size_t limit) {
  Bytes bytes(limit);
  bytes.resize(encode(message, ByteSpan(bytes)).size());
  return bytes;
}

/// Returns the message, if `bytes` hold exactly one.
template <class Message>
std::optional<Message> decode(ByteView bytes) {
  WireReader reader(bytes);
  Message message{};
  reader(message);
  if (!reader.finished()) return std::nullopt;
  return message;
}

// A `Ranged` is sent as its distance from the low end, in as few bits as the range needs.

constexpr int bits_for(std::int64_t most) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most))); }

template <std::int64_t Low, std::int64_t High>
void save(WireWriter& out, const Ranged<Low, High>& field) {
  static_assert(bits_for(High - Low) <= 56);
  out.write(static_cast<std::uint64_t>(field - Low), bits_for(High - Low));
}

template <std::int64_t Low, std::int64_t High>
void load(WireReader& in, Ranged<Low, High>& field) {
  const std::int64_t value = Low + static_cast<std::int64_t>(in.read(bits_for(High - Low)));
  if (value > High) in.fail();
  field = in.ok() ? value : Low;
}

/// A number from zero to `High` that is usually small. Its Exp-Golomb code takes `Order + 1` bits below 2^`Order`,
/// and two more for each doubling.
template <int High, int Order = 0>
struct Count {
  static_assert(High < 1 << 24);
  static constexpr int low = 0;
  static constexpr int high = High;
  Ranged<0, High> value;
};

/// The bits of one field.
struct WireCode {
  std::uint64_t bits = 0;
  int length = 0;
};

constexpr WireCode code_of_count(int count, int order) {
  const std::uint64_t biased = static_cast<std::uint64_t>(count) + (1U << order);
  const int tail = static_cast<int>(std::bit_width(biased)) - 1;
  const int zeros = tail - order;
  return {(low_bits(biased, tail) << 1 | 1) << zeros, zeros + 1 + tail};
}

constexpr WireCode code_of_residual(int value, int order) { return code_of_count((value * 2) ^ (value >> 31), order); }

template <int High, int Order>
void save(WireWriter& out, const Count<High, Order>& field) {
  const WireCode code = code_of_count(field.value, Order);
  out.write(code.bits, code.length);
}

template <int High, int Order>
void load(WireReader& in, Count<High, Order>& field) {
  // The cap keeps the code within one read. A value with that many zeros is out of range anyway.
  const int zeros = std::min(std::countr_zero(in.peek()), 25 - Order);
  const int tail = zeros + Order;
  const std::uint64_t value = (in.read(zeros + 1 + tail) >> (zeros + 1) | std::uint64_t{1} << tail) - (1U << Order);
  if (value > High) in.fail();
  field.value = in.ok() ? static_cast<int>(value) : 0;
}

/// A number within `Reach` of zero that is usually near it: a `Count` of 0, -1, 1, -2, 2 and so on.
template <int Reach, int Order = 0>
struct Residual {
  static constexpr int low = -Reach;
  static constexpr int high = Reach;
  Ranged<-Reach, Reach> value;
};

template <int Reach, int Order>
void save(WireWriter& out, const Residual<Reach, Order>& field) {
  const WireCode code = code_of_residual(field.value, Order);
  out.write(code.bits, code.length);
}

template <int Reach, int Order>
void load(WireReader& in, Residual<Reach, Order>& field) {
  Count<2 * Reach, Order> count;
  load(in, count);
  field.value = (count.value >> 1) ^ -(count.value & 1);
}

/// A plain member, sent as the bounded type `Wire`. This puts the simulation's own structs on the wire:
/// `archive(as<Ranged<0, 7>>(gunner.held))`. It takes integers, enums, and types with a `raw` or a `count()`. Writing a
/// value that `Wire` cannot hold aborts.
template <class Wire, class T>
struct As {
  T* member;
};

template <class Wire, class T>
As<Wire, T> as(T& member) {
  return {&member};
}

/// A number or an enum whose values run from zero to `Last`.
template <auto Last, class T>
auto up_to(T& member) {
  if constexpr (std::is_enum_v<decltype(Last)>) {
    static_assert(is_last_enumerator<Last>(), "The enum has grown: name its new last value, and change the protocol.");
  }
  return as<Ranged<0, static_cast<int>(Last)>>(member);
}

template <class T>
auto bit(T& member) {
  return as<Ranged<0, 1>>(member);
}

template <class Wire, class T>
void save(WireWriter& out, const As<Wire, T>& field) {
  if constexpr (requires { field.member->raw; }) {
    save(out, Wire{field.member->raw});
  } else if constexpr (requires { field.member->count(); }) {
    save(out, Wire{field.member->count()});
  } else {
    save(out, Wire{static_cast<std::int64_t>(*field.member)});
  }
}

template <class Wire, class T>
void load(WireReader& in, As<Wire, T>& field) {
  Wire wire;
  load(in, wire);
  std::int64_t value = 0;
  if constexpr (requires { wire.value; }) {
    value = wire.value;
  } else {
    value = wire;
  }
  if constexpr (requires { field.member->raw; }) {
    field.member->raw = static_cast<decltype(field.member->raw)>(value);
  } else {
    *field.member = static_cast<T>(value);
  }
}

/// An integer member that is only shown to people, sent as the value of `Wire` that is nearest to it.
template <class Wire, class T>
struct AsSaturated {
  T* member;
};

template <class Wire, class T>
AsSaturated<Wire, T> as_saturated(T& member) {
  return {&member};
}

template <class Wire, class T>
void save(WireWriter& out, const AsSaturated<Wire, T>& field) {
  save(out, saturated<Wire>(*field.member));
}

template <class Wire, class T>
void load(WireReader& in, AsSaturated<Wire, T>& field) {
  in(as<Wire>(*field.member));
}

/// Sends an integer or an enum from zero to `most`, like a `Ranged` whose range is known only at run time. If `most`
/// is below zero, no value is valid.
template <class T>
void at_most(WireWriter& out, const T& value, std::int64_t most) {
  out.write(check_range(static_cast<std::int64_t>(value), 0, most), bits_for(most));
}

template <class T>
void at_most(WireReader& in, T& value, std::int64_t most) {
  const auto read = static_cast<std::int64_t>(in.read(bits_for(std::max<std::int64_t>(most, 0))));
  if (read > most) in.fail();
  value = static_cast<T>(in.ok() ? read : 0);
}

/// The codes of the `Residual`s of order zero that fit in a signed byte, by that byte.
inline constexpr std::array<WireCode, 256> short_residuals = [] {
  std::array<WireCode, 256> codes;
  for (int byte = 0; byte < 256; ++byte) codes[byte] = code_of_residual(static_cast<std::int8_t>(byte), 0);
  return codes;
}();

/// Sends each value as a `Residual<Reach>`. Most of a snapshot is these, so short ones are looked up, and written as
/// one.
template <int... Reach, class Archive, class... Int>
void residuals(Archive& archive, Int&... values) {
  static_assert(sizeof...(Reach) <= 3 && ((Reach >= 128) && ...));
  if constexpr (std::is_same_v<Archive, WireWriter>) {
    if (static_cast<unsigned>(((values + 128) | ...)) < 256) {
      WireCode all;
      const auto add = [&](WireCode code) { all = {all.bits | code.bits << all.length, all.length + code.length}; };
      (add(short_residuals[static_cast<std::uint8_t>(values)]), ...);
      return archive.write(all.bits, all.length);
    }
  }
  archive(as<Residual<Reach>>(values)...);
}

// Bytes, text and lists are sent as a length, unless the type fixes it, and then the items.

template <class T>
void save_item(WireWriter& out, const T& item) {
  if constexpr (std::is_same_v<T, std::uint8_t>) {
    out.write(item, 8);
  } else {
    out(item);
  }
}

template <class T>
void load_item(WireReader& in, T& item) {
  if constexpr (std::is_same_v<T, std::uint8_t>) {
    item = static_cast<std::uint8_t>(in.read(8));
  } else {
    in(item);
  }
}

template <class T, std::size_t Size>
void save(WireWriter& out, const std::array<T, Size>& items) {
  for (const T& item : items) save_item(out, item);
}

template <class T, std::size_t Size>
void load(WireReader& in, std::array<T, Size>& items) {
  for (T& item : items) load_item(in, item);
}

template <class T, std::size_t Capacity>
void save(WireWriter& out, const BoundedVector<T, Capacity>& items) {
  out(Ranged<0, Capacity>(std::ssize(items)));
  for (const T& item : items) save_item(out, item);
}

template <class T, std::size_t Capacity>
void load(WireReader& in, BoundedVector<T, Capacity>& items) {
  Ranged<0, Capacity> count;
  in(count);
  items.clear();
  // The list grows as items arrive, so a forged length allocates nothing.
  for (int i = 0; i < count && in.ok(); ++i) {
    T item{};
    load_item(in, item);
    if (in.ok()) items.push_back(std::move(item));
  }
}

template <std::size_t Capacity>
void save(WireWriter& out, const BoundedString<Capacity>& text) {
  out(Ranged<0, Capacity>(std::ssize(text.str())));
  for (const std::uint8_t byte : bytes_of(text.str())) save_item(out, byte);
}

template <std::size_t Capacity>
void load(WireReader& in, BoundedString<Capacity>& text) {
  BoundedVector<std::uint8_t, Capacity> bytes;
  load(in, bytes);
  text = text_of(bytes);
}

// An optional or a variant is sent as a tag and then the value.

template <class T>
void save(WireWriter& out, const std::optional<T>& field) {
  out.write(field ? 1 : 0, 1);
  if (field) out(*field);
}

template <class T>
void load(WireReader& in, std::optional<T>& field) {
  field.reset();
  if (in.read(1) != 0) in(field.emplace());
}

/// Sends which choice a variant holds, and no more; the reader's is left holding a blank one. The index is a `Count`,
/// so the commonest choice goes first, and adding one at the end moves no other.
template <class... Choices>
void choice(WireWriter& out, const std::variant<Choices...>& field) {
  out(Count<sizeof...(Choices) - 1>{static_cast<int>(field.index())});
}

template <class... Choices>
void choice(WireReader& in, std::variant<Choices...>& field) {
  Count<sizeof...(Choices) - 1> index;
  in(index);
  int position = 0;
  ((position++ == index.value ? void(field = Choices{}) : void()), ...);
}

template <class... Choices>
void save(WireWriter& out, const std::variant<Choices...>& field) {
  choice(out, field);
  std::visit([&](const auto& chosen) { out(chosen); }, field);
}

template <class... Choices>
void load(WireReader& in, std::variant<Choices...>& field) {
  choice(in, field);
  std::visit([&](auto& chosen) { in(chosen); }, field);
}

}  // namespace gridfire
