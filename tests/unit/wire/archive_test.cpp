#include "common/wire/archive.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

template <class T>
constexpr bool has_wire_form = cereal::traits::is_output_serializable<T, WireWriter>::value;

static_assert(has_wire_form<Ranged<0, 9>> && has_wire_form<BoundedString<9>>);
static_assert(!has_wire_form<int> && !has_wire_form<std::string> && !has_wire_form<std::vector<Ranged<0, 9>>>,
              "an unbounded field must not compile");

enum class Gear : std::uint8_t { neutral, low, gear2 };
static_assert(is_last_enumerator<Gear::gear2>() && !is_last_enumerator<Gear::low>() && !is_last_enumerator<Gear{3}>(),
              "a range that misses a value of its enum must not compile");

TEST(Wire, PacksFieldsLowestBitFirst) {
  const std::array<Ranged<10, 17>, 3> fields{11, 17, 14};
  EXPECT_EQ(encode(fields, 8), (Bytes{0b00'111'001, 0b1}));
}

TEST(Wire, ALongRunOfZerosIsNoCount) {
  using Field = Count<1'000'000, 15>;
  for (std::size_t size = 0; size <= 12; ++size) EXPECT_FALSE(decode<Field>(Bytes(size)));
}

TEST(Wire, SmallCountsTakeFewBitsAndAllComeBack) {
  EXPECT_EQ(encode(Count<1000>{0}, 8), Bytes{0b1});
  EXPECT_EQ(encode(Count<1000>{2}, 8), Bytes{0b110});
  for (int value = -70'000; value <= 70'000; value += 139) {
    using Field = Residual<70'000, 2>;
    ASSERT_EQ(decode<Field>(encode(Field{value}, 8))->value, value);
  }
}

TEST(Wire, ResidualsWrittenAsOneAreTheBitsOfEachInTurn) {
  for (int first = -300; first <= 300; ++first) {
    for (int second : {-129, -128, 0, 127, 128}) {
      std::array<std::uint8_t, 16> room{};
      std::array<std::uint8_t, 16> other_room{};
      WireWriter as_one(room);
      WireWriter in_turn(other_room);
      residuals<300, 300, 300>(as_one, first, second, first);
      in_turn(Residual<300>{first}, Residual<300>{second}, Residual<300>{first});
      ASSERT_TRUE(std::ranges::equal(as_one.written(), in_turn.written())) << first << ' ' << second;
    }
  }
}

TEST(Wire, RefusesAValueOutsideItsRange) {
  EXPECT_FALSE((decode<Ranged<0, 5>>(Bytes{6})));
  EXPECT_FALSE(decode<Count<5>>(encode(Count<9>{6}, 8)));
  EXPECT_FALSE(decode<Count<5>>(Bytes(16, 0)));
}

TEST(WireDeathTest, WritingAValueOutsideItsRangeAborts) {
  int six = 6;
  std::array<std::uint8_t, 8> room{};
  WireWriter out(room);
  EXPECT_DEATH(out(up_to<5>(six)), "6 is out of the range 0 to 5");
  EXPECT_DEATH(out(as<Count<5>>(six)), "6 is out of the range 0 to 5");
  EXPECT_DEATH(out(as<Residual<5>>(six)), "6 is out of the range -5 to 5");
  EXPECT_DEATH(at_most(out, six, 5), "6 is out of the range 0 to 5");
}

TEST(Wire, SaturatesAValueOnlyWhereAsked) {
  int value = -9;
  EXPECT_EQ(decode<Residual<5>>(encode(as_saturated<Residual<5>>(value), 8))->value, -5);
  EXPECT_EQ(value, -9);
}

TEST(Wire, RefusesAnyIndexIntoAnEmptyList) {
  const Bytes zero{0};
  WireReader in(zero);
  int index = 0;
  at_most(in, index, -1);
  EXPECT_FALSE(in.ok());
}

TEST(Wire, RefusesTrailingBytesAndBits) {
  EXPECT_TRUE((decode<Ranged<0, 7>>(Bytes{0b101})));
  EXPECT_FALSE((decode<Ranged<0, 7>>(Bytes{0b1101})));
  EXPECT_FALSE((decode<Ranged<0, 7>>(Bytes{0b101, 0})));
}

TEST(Wire, AForgedLengthAllocatesNothing) {
  BoundedVector<std::array<std::uint8_t, 1024>, (1U << 31) - 1> huge;
  const Bytes two_billion{0xff, 0xff, 0xff, 0x7f};
  WireReader reader(two_billion);
  reader(huge);
  EXPECT_FALSE(reader.ok());
  EXPECT_EQ(huge.begin(), nullptr);
}

TEST(Wire, WritesNothingPastTheEnd) {
  std::array<std::uint8_t, 12> room{};
  EXPECT_TRUE(encode(BoundedString<20>("far too long"), ByteSpan(room).first(3)).empty());
  EXPECT_EQ(std::count(room.begin() + 3, room.end(), 0), 9);
}

TEST(Wire, CleansTextAsItArrives) {
  const BoundedVector<std::uint8_t, 9> raw{'a', '\n', 0x1b, 'b'};
  EXPECT_EQ(decode<BoundedString<9>>(encode(raw, 16))->str(), "a b");
}

}  // namespace
}  // namespace gridfire
