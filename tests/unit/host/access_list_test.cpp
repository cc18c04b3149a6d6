#include "server/host/access/access_list.hpp"

#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

class AnAccessList : public testing::Test {
 protected:
  [[nodiscard]] bool bans(std::string_view address) const {
    return list.covering(RuleKind::ban, Origin(Address::parse(address).value())) != nullptr;
  }

  const Address school = Address::v4({192, 0, 2, 7});
  std::int64_t clock = 1000;
  AccessList list{{}, [this] { return clock; }};
};

TEST_F(AnAccessList, KeepsTheLaterEndAndEveryReason) {
  list.add({school, "Sam", "spam", 2000});
  EXPECT_EQ(list.add({school, "", "", 1002}), (AccessRule{school, "Sam", "spam", 2000}));
  EXPECT_EQ(list.add({school, "Kit", "cheating", 0}), (AccessRule{school, "Sam", "spam; cheating", 0}));
  EXPECT_EQ(list.add({school, "", "spam", 5000}), (AccessRule{school, "Sam", "spam; cheating", 0}));
}

TEST_F(AnAccessList, ForgetsABanThatIsOver) {
  EXPECT_EQ(list.length_until(list.add({school, "Sam", "spam", 1010}).until), "for another 10s");
  clock = 1010;
  EXPECT_FALSE(bans("192.0.2.7"));
  EXPECT_EQ(list.add({school, "", "", 1020}), (AccessRule{school, "", "", 1020}));
}

TEST_F(AnAccessList, HoldsAWholeIpv6SubscriberByTheLongestOfItsStoredBans) {
  list.replace(
      {.rules = {{*Address::parse("2001:db8::1")}, {.subject = *Address::parse("2001:db8::2"), .until = 1001}}});
  clock = 2000;
  EXPECT_TRUE(bans("2001:db8::3"));
  EXPECT_FALSE(bans("2001:db8:0:1::1"));
}

TEST_F(AnAccessList, HoldsARangeToItsEdgesAndNoAddressOfTheOtherFamily) {
  for (const char* range : {"198.51.100.77/22", "2001:db8:40::/42", "::/8"}) list.add({parse_subject(range).value()});
  for (const char* inside : {"198.51.100.0", "198.51.103.255", "::ffff:198.51.101.1", "2001:db8:7f:ffff::1"})
    EXPECT_TRUE(bans(inside)) << inside;
  for (const char* outside : {"198.51.99.255", "198.51.104.0", "2001:db8:80::1", "2001:db8:3f::1"})
    EXPECT_FALSE(bans(outside)) << outside;
}

TEST(ASubject, IsReadBackFromItsText) {
  for (const char* text : {"192.0.2.7", "192.0.2.0/24", "0.0.0.0/0", "2001:db8::", "2001:db8::/32", "::1"})
    EXPECT_EQ(subject_text(parse_subject(text).value()), text);
  EXPECT_EQ(parse_subject(subject_text(Identity{7})), Subject(Identity{7}));
  for (const char* text : {"192.0.2.0/33", "192.0.2.0/", "192.0.2.0/-1", "::/129", "id:short", "Sam"})
    EXPECT_FALSE(parse_subject(text)) << text;
}

TEST_F(AnAccessList, HoldsNewcomersFromABannedPlayersOriginForADayAtMost) {
  list.add({.subject = Identity{1}, .since = clock, .origin = Origin(school)});
  clock += 86'399;
  EXPECT_NE(list.holding_newcomers(RuleKind::ban, Origin(school)), nullptr);
  EXPECT_EQ(list.holding_newcomers(RuleKind::mute, Origin(school)), nullptr);
  EXPECT_EQ(list.holding_newcomers(RuleKind::ban, Origin(Address::v4({192, 0, 2, 8}))), nullptr);
  ++clock;
  EXPECT_EQ(list.holding_newcomers(RuleKind::ban, Origin(school)), nullptr);
  EXPECT_NE(list.find(RuleKind::ban, Identity{1}), nullptr);
}

TEST_F(AnAccessList, StillHoldsNewcomersWhenABanIsLengthenedByTheKeyAlone) {
  list.add({.subject = Identity{1}, .until = 2000, .since = clock, .origin = Origin(school)});
  list.add({.subject = Identity{1}, .since = clock});
  EXPECT_NE(list.holding_newcomers(RuleKind::ban, Origin(school)), nullptr);
}

TEST_F(AnAccessList, ForgetsWhoWasAwayLongestWhenItKnowsTooMany) {
  StoredAccess stored;
  for (std::size_t n = 0; n < most_known_identities; ++n)
    stored.known.push_back({{1, static_cast<std::uint8_t>(n >> 8), static_cast<std::uint8_t>(n)}, n == 5 ? 1 : 900});
  list.replace(stored);
  EXPECT_TRUE(list.remember({2}));
  EXPECT_FALSE(list.remember({2}));
  EXPECT_FALSE(list.knows({1, 0, 5}));
  EXPECT_TRUE(list.knows({1, 0, 4}));
}

TEST_F(AnAccessList, RefusesOneMoreThanItsLimitButStillKicksAndLengthensThoseItHas) {
  std::vector<AccessRule> many(AccessList::capacity);
  for (std::size_t n = 0; n < many.size(); ++n) {
    many[n] = {.subject = Address::v4({10, 0, static_cast<std::uint8_t>(n >> 8), static_cast<std::uint8_t>(n)}),
               .until = 2000};
  }
  list.replace({many});
  EXPECT_THAT(refusal_of([&] { list.add({school}); }), testing::HasSubstr("Lift some"));
  EXPECT_EQ(list.add({many[0].subject}).until, 0);
  EXPECT_EQ(list.add({.subject = Identity{1}, .until = 1060, .kind = RuleKind::kick}).until, 1060);
}

}  // namespace
}  // namespace gridfire
