// The smaller parts of a room, each built alone.

#include <gmock/gmock.h>

#include "common/core/error.hpp"
#include "tests/support/room_rig/room_rig.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;

std::vector<MatchChoice> ballot_of(const Rotation& rotation, const MatchChoice& present) {
  const std::vector<std::string> suited{"yard", "pit", "keep"};
  return rotation.ballot(present, suited, [](const MatchChoice& choice) {
    return MatchChoice{choice.map.empty() ? "default" : choice.map, choice.mode};
  });
}

TEST(ARotation, OffersItsNextThreeEntriesAndARematchAndGoesOnFromTheChosenOne) {
  Rotation rotation({{"a"}, {"b"}, {"", ModeKind::ctf}, {"d"}, {"e"}});
  EXPECT_THAT(ballot_of(rotation, {"a"}),
              ElementsAre(MatchChoice{"b"}, MatchChoice{"default", ModeKind::ctf}, MatchChoice{"d"}, MatchChoice{"a"}));
  rotation.advance_to({"default", ModeKind::ctf});
  EXPECT_THAT(ballot_of(rotation, {"a"}), ElementsAre(MatchChoice{"d"}, MatchChoice{"e"}, MatchChoice{"a"}));
}

TEST(ARotationOfOne, KeepsANamedMapAndOtherwiseOffersAnotherFirstThenARematchAndOtherModes) {
  EXPECT_EQ(ballot_of(Rotation({MatchChoice{"mine"}}), {"mine"}).front().map, "mine");
  EXPECT_THAT(ballot_of(Rotation({MatchChoice{}}), {"yard"}),
              ElementsAre(MatchChoice{"pit"}, MatchChoice{"yard"}, MatchChoice{"default", ModeKind::horde},
                          MatchChoice{"default", ModeKind::tdm}));
}

TEST(AMapLoader, ReportsAMapOrItsFailureOnlyOnceTheWorkIsDone) {
  std::function<void()> work;
  MapLoader loader(
      [](const std::string& name, const std::string&) {
        if (name == "broken") throw Error("it is broken");
        return NamedMap{name, sketch("S.")};
      },
      [&](std::function<void()> given) { work = std::move(given); });
  std::vector<std::string> outcomes;
  for (const char* name : {"yard", "broken"}) {
    loader.start(
        name, {}, [&](const auto& map) { outcomes.push_back(map->name); },
        [&](std::string_view cause) { outcomes.emplace_back(cause); });
    loader.poll();
    EXPECT_TRUE(loader.busy());
    work();
    loader.poll();
    EXPECT_FALSE(loader.busy());
  }
  EXPECT_THAT(outcomes, ElementsAre("yard", "it is broken"));
}

TEST(AMapLoader, TakesAFailureOfTheSystemForAMapThatDoesNotLoad) {
  const std::system_error failure(std::make_error_code(std::errc::io_error), "cannot list the folder");
  MapLoader loader([&](const std::string&, const std::string&) -> NamedMap { throw std::system_error(failure); },
                   [](const std::function<void()>& work) { work(); });
  std::string cause;
  loader.start("yard", {}, [](const auto&) { ADD_FAILURE(); }, [&](std::string_view text) { cause = text; });
  EXPECT_EQ(cause, failure.what());
  EXPECT_FALSE(loader.busy());
}

TEST(OriginMemory, NeverShortensAHoldAndWhenFullForgetsWhatEndsSoonest) {
  const auto origin = [](int n) {
    return Origin(Address::v4({10, 0, static_cast<std::uint8_t>(n >> 8), static_cast<std::uint8_t>(n)}));
  };
  OriginMemory memory;
  memory.hold(origin(0), Instant{9h}, {});
  memory.hold(origin(0), Instant{1s}, {});
  for (int n = 1; n < 2000; ++n) memory.hold(origin(n), Instant{n * 1s}, {});
  EXPECT_EQ(memory.until(origin(0)), Instant{9h});
  EXPECT_EQ(memory.until(origin(1)), Instant::min());
  EXPECT_EQ(memory.until(origin(1999)), Instant{1999s});
}

/// A chat among two people, with no match and no room.
class AChat : public testing::Test, public MatchWatcher {
 protected:
  AChat() {
    for (Seat& seat : roster) {
      roster.seat_person(seat, "Sam", SeatState::playing, std::make_unique<Client>());
      seat.client->connection = &link.server;
    }
    world.players.resize(roster.size());
  }

  void published(const ServerMessage& message) override {
    recorded.emplace_back(std::get<ChatLine>(message).text.str());
  }
  void say(int who, const char* text) { chat.say(roster[entity_at(who)], {text}, world, link.now); }

  std::vector<std::string> recorded;
  std::vector<std::string> logged;
  WriteLog log = [this](Severity, std::string_view, std::string_view text) { logged.emplace_back(text); };
  ConnectionPair link;
  World world;
  Roster roster{2};
  Feed feed{roster, *this, log};
  RoomSettings settings;
  Chat chat{settings, roster, feed, log, [](std::string_view text) { return text.ends_with("hunter2"); }};
};

TEST_F(AChat, KeepsASecretOutOfTheReplayAndTheLog) {
  say(0, "login hunter2");
  say(0, "hello");
  EXPECT_THAT(recorded, ElementsAre("hello"));
  EXPECT_THAT(logged, ElementsAre("Sam: hello"));
}

TEST_F(AChat, LimitsEachSpeakerApartAndCountsGuessesAtASecret) {
  for (int guess = 0; guess < 5; ++guess) say(0, "hunter2");
  say(0, "too much");
  say(1, "still heard");
  EXPECT_THAT(recorded, ElementsAre("still heard"));
}

}  // namespace
}  // namespace gridfire
