#include "server/room/people/roster.hpp"

#include <gmock/gmock.h>

namespace gridfire {
namespace {

Seat& sit(Roster& roster, std::string_view name, SeatState state = SeatState::playing) {
  Seat& seat = *roster.available({});
  roster.seat_person(seat, name, state, std::make_unique<Client>());
  return seat;
}

TEST(ARoster, GivesNobodyANameThatAnotherHasInAnyLetterCase) {
  Roster roster(4);
  EXPECT_EQ(sit(roster, "Sam").name.str(), "Sam");
  EXPECT_EQ(sit(roster, "SAM").name.str(), "SAM 2");
  EXPECT_EQ(sit(roster, "").name.str(), "Player");
  EXPECT_EQ(roster[entity_at(1)].name_key, "sam 2");
  EXPECT_EQ(roster[entity_at(1)].number, 2);
}

TEST(ARoster, GivesNobodyANameThatLooksLikeAnothers) {
  const std::vector<std::pair<const char*, const char*>> pairs{
      {"Sam", "Ѕаm"}, {"Alice", "AIice"},    {"Bob", "B0b"},       {"Tom", "Torn"},   {"KATE", "ΚΑΤΕ"}, {"Zoe", "Zoë"},
      {"Max", "𝐌𝐚𝐱"}, {"Ann Lee", "AnnLee"}, {"Kit", "K\u200dit"}, {"Will", "VVi11"}, {"Петя", "Пeтя"}};
  for (const auto& [real, imitation] : pairs) {
    Roster roster(2);
    sit(roster, real);
    EXPECT_THAT(std::string(sit(roster, imitation).name.str()), testing::EndsWith(" 2")) << imitation;
  }
}

TEST(ARoster, LeavesNamesThatOnlyResembleEachOtherAlone) {
  Roster roster(10);
  for (const char* name : {"Sam", "Pam", "Sam 1", "Sam 11", "Иван", "Ivan", "राम", "रोम", "明", "朋"})
    EXPECT_EQ(sit(roster, name).name.str(), name);
}

TEST(ARoster, GivesNobodyANameThatPassesForANumber) {
  Roster roster(4);
  EXPECT_EQ(sit(roster, "#3").name.str(), "Player #3");
  EXPECT_EQ(sit(roster, "＃３ 2h").name.str(), "Player ＃３ 2h");
  EXPECT_EQ(sit(roster, "#one").name.str(), "#one");
}

TEST(ARoster, NeverReusesANumberAndKeepsItForAPersonWhoReturns) {
  Roster roster(1);
  roster.clear(sit(roster, "Sam"));
  Seat& seat = sit(roster, "Kit");
  roster.keep_for_return(seat, SeatState::dropped, Instant{1min});
  EXPECT_EQ(roster.people(), 0);
  roster.seat_person(seat, "Kit", seat.returns_to, std::make_unique<Client>());
  EXPECT_EQ(seat.number, 2);
  EXPECT_EQ(roster.people(), 1);
}

TEST(ARoster, OffersTheSeatOfOneWhoLeftAtOnceAndOfOneWhoDroppedOnlyLater) {
  Roster roster(2);
  Seat& dropped = sit(roster, "Sam");
  Seat& left = sit(roster, "Kit");
  roster.keep_for_return(dropped, SeatState::dropped, Instant{1min});
  EXPECT_EQ(roster.available({}), nullptr);
  roster.keep_for_return(left, SeatState::left, Instant{1min});
  EXPECT_EQ(roster.available({}), &left);
  EXPECT_EQ(roster.available(Instant{1min}), &dropped);
}

TEST(ARoster, ReturnsASpectatorToWatchingAndABenchedPlayerToPlay) {
  Roster roster(2);
  Seat& spectator = sit(roster, "Sam", SeatState::spectating);
  Seat& benched = sit(roster, "Kit", SeatState::benched);
  for (Seat& seat : roster) roster.keep_for_return(seat, SeatState::left, {});
  EXPECT_EQ(spectator.returns_to, SeatState::spectating);
  EXPECT_EQ(benched.returns_to, SeatState::playing);
}

}  // namespace
}  // namespace gridfire
