#include "server/host/result_keeper.hpp"

#include <gmock/gmock.h>

#include "tests/support/room_rig/room_rig.hpp"

namespace gridfire {
namespace {

class AStoredRoyale : public testing::Test, public RoomRig {
 protected:
  /// Whoever leaves the field is out of a royale.
  void knock_out(const Person& person) {
    for (const bool spectating : {true, false}) {
      send(person, SetSpectating{spectating});
      run(200ms);
    }
  }
};

TEST_F(AStoredRoyale, KeepsThePlaceOfAPlayerWhoLeftOnceItWasOut) {
  settings.rotation = {{"first", ModeKind::royale}};
  settings.min_players = 4;
  std::vector<std::string> ranking;
  HostServices host_services;
  host_services.store_result = [&](const MatchResult& result) {
    for (const ResultRow& row : result.players) ranking.push_back(row.name);
  };
  ResultKeeper results(open(), host_services);
  for (const char* name : {"Fourth", "Third", "Second", "First"}) join({.name = name});
  ASSERT_TRUE(run_until([&] { return room->live().phase() == Phase::playing && !world().status.dropping; }, 1min));

  knock_out(people[0]);
  knock_out(people[1]);
  results.note_departure(*people[1].seat);
  step_away(people[1], SeatState::left);
  knock_out(people[2]);
  results.update();
  EXPECT_THAT(ranking, testing::ElementsAre("First", "Second", "Third", "Fourth"));
}

}  // namespace
}  // namespace gridfire
