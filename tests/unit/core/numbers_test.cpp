#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "common/core/angle.hpp"
#include "common/core/bounded.hpp"
#include "common/core/random.hpp"
#include "common/core/time.hpp"

namespace gridfire {
namespace {

TEST(Fixed, RoundsTheSameInBothDirections) {
  EXPECT_EQ(tiles(1, 3) * tiles(1, 7), -(-tiles(1, 3) * tiles(1, 7)));
  EXPECT_EQ(tiles(1) / tiles(3), -(tiles(-1) / tiles(3)));
  EXPECT_EQ(tiles(-1, 2).floor(), -1);
}

TEST(Fixed, RootIsTheLargestWhoseSquareFits) {
  Random random{1};
  for (int i = 0; i < 10'000; ++i) {
    const int shift = 4 + random.below(60);
    const auto square = static_cast<std::int64_t>(random.next() >> shift);
    ASSERT_LE(squared(root(square)), square);
    ASSERT_GT(squared(root(square) + Fixed{1}), square);
  }
}

TEST(Angles, PointWhereTheMathsLibrarySaysAndComeBack) {
  for (int raw = 0; raw < Angle::turn; raw += 7) {
    const Vec way = direction(wrap_angle(raw));
    ASSERT_NEAR(way.x.to_double(), std::cos(raw * 2 * std::numbers::pi / Angle::turn), 1e-4);
    ASSERT_NEAR(way.y.to_double(), std::sin(raw * 2 * std::numbers::pi / Angle::turn), 1e-4);
    ASSERT_NEAR((angle_of(way * 100) - wrap_angle(raw)).signed_raw(), 0, 3);
  }
  EXPECT_EQ(direction(straight_up), (Vec{{}, tiles(-1)}));
}

TEST(Counters, AreRestoredFromTheirLowBitsOnEitherSideOfAWrap) {
  EXPECT_EQ(unwrap(2, 16, 65'530), 65'538);
  EXPECT_EQ(unwrap(65'530, 16, 65'538), 65'530);
  EXPECT_EQ(unwrap(1, 16, (std::int64_t{1} << 40) - 1), (std::int64_t{1} << 40) + 1);
}

TEST(RandomNumbers, ReachBothEndsAndNoFurther) {
  Random random{7};
  std::array<int, 4> counts{};
  for (int i = 0; i < 4000; ++i) ++counts.at(random.between(3, 6) - 3);
  for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
}

TEST(BoundedTypesDeathTest, AbortWhenGivenTooMuch) {
  using Digit = Ranged<0, 9>;
  BoundedVector<int, 2> two{1, 2};
  EXPECT_DEATH(Digit{10}, "10 is out of the range 0 to 9");
  EXPECT_DEATH(Digit{-1}, "-1 is out of the range 0 to 9");
  EXPECT_DEATH(two.push_back(3), "3 is out of the range 0 to 2");
  EXPECT_DEATH(two.assign(std::vector<int>(5)), "5 is out of the range 0 to 2");
}

TEST(BoundedTypes, HoldNoMoreThanTheySay) {
  EXPECT_EQ((saturated<Ranged<-2, 5>>(9)), 5);
  EXPECT_EQ((Ranged<3, 5>()), 3);
  BoundedVector<int, 2> two{1, 2};
  EXPECT_FALSE(two.try_push_back(4));
  EXPECT_EQ(two, (BoundedVector<int, 2>{1, 2}));
}

}  // namespace
}  // namespace gridfire
