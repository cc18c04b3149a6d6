#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"
#include "tests/support/staging/allocations.hpp"

namespace gridfire {
namespace {

TEST(Chat, IsNotPushedOutByKills) {
  HudState hud_state;
  for (int line = 0; line < 200; ++line) hud_state.note(ChatLine{.text = std::to_string(line)}, {});
  for (int kill = 0; kill < 500; ++kill) hud_state.note(KillNotice{}, {});
  ASSERT_EQ(hud_state.news.size(), HudState::news_kept);
  EXPECT_EQ(std::get<ChatLine>(hud_state.news[HudState::chat_kept - 1].item).text.str(), "199");
  EXPECT_TRUE(std::holds_alternative<KillNotice>(hud_state.news.back().item));
}

TEST(ChatKillsAndScores, AreTakenInWithoutAllocatingOnceTheFeedIsFull) {
  const Party party{.id = entity_at(1), .name = std::string(PlayerName::limit, 'n')};
  Scoreboard board;
  board.rows.resize(board.rows.limit);
  for (ScoreRow& row : board.rows) row.id = party.id;
  MatchState match_state{.match = {.objective = "An objective that no short string holds"}};
  match_state.match.beacons.resize(3);
  const std::array messages{to_bytes(KillNotice{party, party}), to_bytes(board), to_bytes(match_state),
                            to_bytes(ChatLine{.speaker = party, .text = std::string(ChatText::limit, 'w')})};
  HudState hud_state;
  const auto take_in = [&] {
    for (std::size_t i = 0; i < HudState::news_kept; ++i) {
      for (const Bytes& bytes : messages) hud_state.note(from_bytes<ServerMessage>(bytes).value(), {});
    }
  };
  take_in();
  EXPECT_EQ(allocations_of(take_in), 0);
  EXPECT_EQ(hud_state.news_count, 4 * HudState::news_kept);
}

TEST(Chat, ReachesOnlyItsTeamAndNobodyFromAMutedPlayer) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = ModeKind::tdm;
  Arena arena(open_map({30, 30}), settings);
  const std::array guests{&arena.join({.session = {.name = "Sam"}}), &arena.join(), &arena.join(), &arena.join()};
  guests[0]->session->say("plan", true);
  arena.run(200ms);
  arena.command("mute Sam");
  guests[0]->session->say("noise", false);
  arena.run(200ms);
  for (const Guest* guest : guests) {
    EXPECT_EQ(guest->was_told("plan"), arena.player(*guest).team == arena.player(*guests[0]).team);
    EXPECT_FALSE(guest->was_told("noise"));
  }
}

TEST(Chat, WaitsForAPlayerWhoIsDownloadingTheMap) {
  Arena arena(open_map({1000, 1000}, 30));
  const Guest& late = arena.add({.link = {.delay = 50ms, .bytes_per_second = 40'000}, .shares_work = false});
  ASSERT_TRUE(arena.run_until([&] { return late.session->progress() > 0.1; }));
  arena.command("say We start in a minute");
  ASSERT_TRUE(arena.run_until([&] { return late.playing(); }));
  EXPECT_TRUE(late.was_told("We start in a minute"));
}

TEST(Chat, CanBeTurnedOff) {
  HostSettings settings = quiet_settings();
  settings.chat = false;
  Arena arena(open_map({20, 20}), settings);
  Guest& guest = arena.join();
  guest.session->say("hello", false);
  arena.run(200ms);
  EXPECT_THAT(guest.chat, testing::ElementsAre(testing::HasSubstr("turned off")));
}

TEST(AMutedPlayer, CannotSpeakThroughItsNameByComingBack) {
  Arena arena(open_map({20, 20}));
  const Guest& listener = arena.join();
  const Guest& pest = arena.join({.session = {.name = "Pest"}});
  arena.command("mute Pest");
  ASSERT_TRUE(arena.join({.session = {.name = "Rude words", .token = pest.session->token()}}).playing());
  arena.run(200ms);
  EXPECT_FALSE(listener.was_told("Rude words"));
  EXPECT_TRUE(arena.command("unmute Pest").ok);
}

/// A listener from elsewhere, and a class that shares one address.
class AClassroom : public testing::Test {
 protected:
  /// A pupil who comes `again` has the identity and the token of that earlier visit.
  Guest& pupil(const std::string& name, const Guest* again = nullptr) {
    SessionSettings session{.name = name};
    if (again != nullptr)
      std::tie(session.identity, session.token) = std::pair(again->settings.session.identity, again->session->token());
    return arena.join({.session = session, .address = Address::v4({192, 0, 2, 7})});
  }

  bool is_heard(Guest& guest) {
    const std::string line = "line " + std::to_string(++lines) + ".";
    guest.session->say(line, false);
    arena.run(100ms);
    return listener.was_told(line);
  }

  void send_home(Guest& guest) {
    guest.session->leave(arena.now());
    arena.run(50ms);
  }

  Arena arena{open_map({20, 20})};
  Guest& listener = arena.join();
  int lines = 0;
};

TEST_F(AClassroom, CannotShedAMuteByComingBackAsSomeoneNew) {
  Guest& pest = pupil("Pest");
  arena.command("mute Pest");
  EXPECT_FALSE(is_heard(pupil("A second window")));
  send_home(pest);
  Guest& again = pupil("Rude words");
  EXPECT_FALSE(is_heard(again));
  EXPECT_TRUE(again.was_told("Someone at your address is muted"));
  EXPECT_FALSE(listener.was_told("Rude words"));
  send_home(again);
  EXPECT_FALSE(is_heard(pupil("Known by now", &again)));
}

TEST_F(AClassroom, KeepsTheVoicesOfThoseWhoWereThereBeforeAMute) {
  pupil("Pest");
  Guest& classmate = pupil("Kit");
  arena.command("mute Pest");
  arena.run(2s);
  EXPECT_TRUE(is_heard(classmate));
  send_home(classmate);
  EXPECT_TRUE(is_heard(pupil("Kit", &classmate)));
}

TEST_F(AClassroom, HasALatecomerUnmutedWithoutThePest) {
  Guest& pest = pupil("Pest");
  arena.command("mute Pest");
  Guest& late = pupil("Kit");
  arena.command("unmute Kit");
  EXPECT_TRUE(is_heard(late));
  EXPECT_FALSE(is_heard(pest));
  Guest& later = pupil("Sam");
  EXPECT_FALSE(is_heard(later));
  arena.command("unmute Pest");
  arena.run(2s);
  EXPECT_TRUE(is_heard(later));
}

TEST_F(AClassroom, HasItsNewcomersMutedForADayAtMost) {
  send_home(pupil("Pest"));
  EXPECT_TRUE(arena.command("mute Pest").ok) << "though it is away";
  send_home(listener);
  arena.run(2s);
  arena.forget_guests();
  arena.run(23h + 59min);
  Guest& late = pupil("Kit");
  late.session->say("too soon", false);
  arena.run(1min);
  late.session->say("at last", false);
  arena.run(100ms);
  EXPECT_FALSE(late.was_told("too soon"));
  EXPECT_TRUE(late.was_told("at last"));
}

TEST_F(AClassroom, GetsNoMoreLinesByConnectingAgain) {
  for (const bool with_token : {true, false}) {
    const Instant start = arena.now();
    const Guest* before = nullptr;
    int heard = 0;
    for (int visit = 0; visit < 4; ++visit) {
      Guest& pest = pupil("Pest", with_token ? before : nullptr);
      before = &pest;
      for (int line = 0; line < 5; ++line) heard += is_heard(pest) ? 1 : 0;
      send_home(pest);
    }
    EXPECT_GE(heard, 5);
    EXPECT_LE(heard, 5 + (arena.now() - start) / 1500ms);
    arena.run(10s);
  }
}

TEST_F(AClassroom, CanAllSpeakAtOnce) {
  std::vector<Guest*> pupils(20);
  for (Guest*& one : pupils) one = &pupil("Pupil");
  for (Guest* one : pupils) EXPECT_TRUE(is_heard(*one));
}

}  // namespace
}  // namespace gridfire
