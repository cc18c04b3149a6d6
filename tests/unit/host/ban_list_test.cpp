#include "server/host/ban_list.hpp"

#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

class ABanList : public testing::Test {
 protected:
  const Address school = Address::v4({192, 0, 2, 7});
  std::int64_t clock = 1000;
  BanList bans{{}, [this] { return clock; }};
};

TEST_F(ABanList, KeepsTheLaterEndAndEveryReason) {
  bans.add({school, "Sam", "spam", 2000});
  EXPECT_EQ(bans.add({school, "", "", 1002}), (Ban{school, "Sam", "spam", 2000}));
  EXPECT_EQ(bans.add({school, "Kit", "cheating", 0}), (Ban{school, "Sam", "spam; cheating", 0}));
  EXPECT_EQ(bans.add({school, "", "spam", 5000}), (Ban{school, "Sam", "spam; cheating", 0}));
}

TEST_F(ABanList, ForgetsABanThatIsOver) {
  bans.add({school, "Sam", "spam", 1010});
  EXPECT_EQ(bans.length_of(*bans.find(Origin(school))), "for another 10s");
  clock = 1010;
  EXPECT_EQ(bans.find(Origin(school)), nullptr);
  EXPECT_EQ(bans.add({school, "", "", 1020}), (Ban{school, "", "", 1020}));
}

TEST_F(ABanList, HoldsAWholeIpv6SubscriberByTheLongestOfItsStoredBans) {
  bans.replace(
      {{.address = *Address::parse("2001:db8::1")}, {.address = *Address::parse("2001:db8::2"), .until = 1001}});
  clock = 2000;
  EXPECT_NE(bans.find(Origin(*Address::parse("2001:db8::3"))), nullptr);
  EXPECT_EQ(bans.find(Origin(*Address::parse("2001:db8:0:1::1"))), nullptr);
}

TEST_F(ABanList, NamesOnlyTheNewBansOfAListThatReplacesIt) {
  const Ban other{Address::v4({192, 0, 2, 8})};
  bans.add({school});
  EXPECT_THAT(bans.replace({{school}, other}), testing::ElementsAre(other));
  EXPECT_THAT(bans.replace({other}), testing::IsEmpty());
  EXPECT_EQ(bans.find(Origin(school)), nullptr);
}

TEST_F(ABanList, RefusesOneMoreThanItsLimitButStillLengthensThoseItHas) {
  std::vector<Ban> many(BanList::capacity);
  for (std::size_t n = 0; n < many.size(); ++n) {
    many[n] = {.address = Address::v4({10, 0, static_cast<std::uint8_t>(n >> 8), static_cast<std::uint8_t>(n)}),
               .until = 2000};
  }
  bans.replace(many);
  EXPECT_THAT(refusal_of([&] { bans.add({school}); }), testing::HasSubstr("Lift some"));
  EXPECT_EQ(bans.add({many[0].address}).until, 0);
}

}  // namespace
}  // namespace gridfire
