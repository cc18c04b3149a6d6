#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"
#include "tests/support/arena/rogue.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// People who share one address.
class ASchool : public testing::Test {
 protected:
  Arena& open() { return arena.emplace(open_map({40, 40}), settings); }

  /// The same `key` is the same person.
  static GuestSettings person(const std::string& name, std::uint8_t key) {
    return {.session = {.name = name, .identity = Digest{key, 1}}, .address = Address::v4({192, 0, 2, 7})};
  }
  Guest& join(const std::string& name, std::uint8_t key) { return arena->join(person(name, key)); }
  static std::optional<DisconnectReason> refusal(const Guest& guest) { return guest.session->ending().reason; }

  void send_home(Guest& guest) {
    guest.session->leave(arena->now());
    arena->run(100ms);
  }

  HostSettings settings = quiet_settings();
  std::optional<Arena> arena;
};

TEST_F(ASchool, HasATeacherWhoJoinsAFullRoomRemovesOneWhoKeepsComingBackAndDisturbsNobodyElse) {
  settings.match.player_slots = 40;
  settings.staff_seats = 1;
  settings.chat = false;
  open();
  std::vector<Guest*> pupils;
  for (std::uint8_t key = 1; key < 40; ++key)
    pupils.push_back(&arena->add(person("Pupil " + std::to_string(key), key)));
  const Guest& pest = join("Sir is a fool", 40);
  ASSERT_TRUE(arena->run_until([&] { return std::ranges::all_of(pupils, &Guest::playing); }));

  EXPECT_EQ(refusal(join("Ms Reed", 99)), DisconnectReason::full);
  ASSERT_TRUE(arena->command("promote Ms Reed").ok);
  Guest& teacher = join("Ms Reed", 99);
  ASSERT_TRUE(teacher.playing());
  EXPECT_EQ(teacher.session->hud_state().role, Role::moderator);

  teacher.session->command({"ban", "Sir is a fool", "1h", "rude"});
  arena->run(200ms);
  EXPECT_TRUE(teacher.session->hud_state().answer.value().ok);
  EXPECT_THAT(pest.session->ending().text, AllOf(HasSubstr("another 60m"), HasSubstr("rude")));
  // The room would be full without this.
  send_home(*pupils[0]);
  EXPECT_EQ(refusal(join("Pupil 41", 40)), DisconnectReason::banned);
  for (std::uint8_t key = 100; key < 110; ++key) EXPECT_EQ(refusal(join("Pupil 41", key)), DisconnectReason::held_out);
  pupils[0] = &join("Pupil 1", 1);

  EXPECT_TRUE(teacher.was_told("was held out"));
  for (const Guest* pupil : pupils) {
    EXPECT_TRUE(pupil->playing());
    EXPECT_THAT(pupil->chat, Not(Contains(testing::AnyOf(HasSubstr("fool"), HasSubstr("Pupil")))));
    for (const auto& [id, player] : pupil->session->hud_state().players)
      EXPECT_THAT(std::string(player.name.str()), Not(HasSubstr("fool")));
  }
  EXPECT_THAT(arena->log, Contains(AllOf(HasSubstr("admin: Ms Reed (#"), HasSubstr("): ban Sir is a fool 1h rude"))));
  EXPECT_THAT(arena->violations, IsEmpty());
}

TEST_F(ASchool, PromotesNobodyByANameThatAPupilInsideSharesWithTheTeacherOutside) {
  settings.match.player_slots = 1;
  open();
  join("Ms Reed", 1);
  join("Ms Reed", 2);
  EXPECT_THAT(arena->command("promote Ms Reed").lines, Contains(HasSubstr("#1 for Ms Reed, or #2 for Ms Reed")));
  EXPECT_THAT(arena->command("kick Ms Reed").lines, Contains(HasSubstr("(#1) was kicked")));
}

TEST_F(ASchool, KeepsAKickedPupilsWindowsAndNewKeysOutForAMinute) {
  open();
  send_home(join("Kit", 2));
  join("Pest", 1);
  const Guest& second_window = join("Pest too", 1);
  ASSERT_TRUE(second_window.playing());
  arena->command("kick Pest");
  arena->run(55s);
  EXPECT_EQ(refusal(second_window), DisconnectReason::kicked);
  EXPECT_EQ(refusal(join("Pest", 1)), DisconnectReason::kicked);
  EXPECT_EQ(refusal(join("Someone", 3)), DisconnectReason::held_out);
  EXPECT_TRUE(join("Kit", 2).playing());
  EXPECT_TRUE(arena->join().playing()) << "other addresses are not held";
  arena->run(5s);
  EXPECT_TRUE(join("Pest", 1).playing());
}

TEST_F(ASchool, AdmitsALatecomerWhoWasHeldOutButNotTheBannedPupil) {
  open();
  join("Pest", 1);
  arena->command("ban Pest");
  EXPECT_THAT(join("Late", 2).session->ending().text, HasSubstr("admit you as #2"));
  EXPECT_THAT(arena->command("held").lines, Contains(HasSubstr("#2 Late at 192.0.2.7 is new")));
  EXPECT_TRUE(arena->command("admit #2").ok);
  EXPECT_TRUE(join("Late", 2).playing());
  EXPECT_FALSE(arena->command("admit Pest").ok);
  EXPECT_TRUE(arena->command("unban Pest").ok);
  EXPECT_TRUE(join("Pest", 1).playing());
}

TEST_F(ASchool, ThatIsBannedByItsRangeLosesEvenThoseWhoWereKnown) {
  open();
  const Guest& pupil = join("Kit", 1);
  EXPECT_THAT(arena->command("ban 192.0.2.0/24 1d a stock of keys").lines, Contains("Removed Kit (#1)."));
  EXPECT_EQ(refusal(join("Kit", 1)), DisconnectReason::banned);
  EXPECT_EQ(refusal(pupil), DisconnectReason::banned);
}

TEST_F(ASchool, ThatIsLockedLetsInOnlyThoseWhoHaveJoinedBefore) {
  open();
  send_home(join("Kit", 1));
  arena->run(61s);
  arena->command("lock");
  EXPECT_TRUE(join("Kit", 1).playing());
  EXPECT_EQ(refusal(join("New", 2)), DisconnectReason::held_out);
  arena->command("unlock");
  EXPECT_TRUE(join("New", 2).playing());
}

TEST_F(ASchool, WithAnAllowListLetsInTheAllowedKeysAndAddresses) {
  settings.allow_list = true;
  open();
  EXPECT_EQ(refusal(join("Kit", 1)), DisconnectReason::held_out);
  arena->command("admit Kit");
  EXPECT_TRUE(join("Kit", 1).playing());
  EXPECT_EQ(refusal(join("Sam", 2)), DisconnectReason::held_out);
  arena->command("allow 192.0.2.0/28");
  EXPECT_TRUE(join("Sam", 2).playing());
  arena->command("disallow 192.0.2.0/28");
  EXPECT_EQ(refusal(join("Ann", 3)), DisconnectReason::held_out);
}

TEST_F(ASchool, CanFillAServerUnlessThatIsListed) {
  for (const bool listed : {false, true}) {
    settings.match.player_slots = 140;
    settings.listed = listed;
    open();
    for (std::uint8_t key = 0; key < 140; ++key) arena->add(person("Pupil", key));
    arena->run(1s);
    EXPECT_EQ(arena->host().status().players, listed ? 35 : 140);
    EXPECT_EQ(std::ranges::count_if(
                  arena->log, [](const std::string& line) { return line.ends_with("too many from one address"); }) > 0,
              listed);
  }
}

TEST_F(ASchool, AtItsLimitStillGivesARestartedPupilItsSeatBack) {
  settings.max_per_address = 1;
  open();
  GuestSettings again = person("Kit", 1);
  again.session.token = join("Kit", 1).session->token();
  EXPECT_EQ(refusal(join("Sam", 2)), DisconnectReason::address_full);
  EXPECT_TRUE(arena->join(again).playing());
}

TEST_F(ASchool, ShowsANameWithChatOffOnlyOnceTheTeacherHasGivenIt) {
  settings.chat = false;
  open();
  const Guest& reader = join("Kit", 1);
  Guest& writer = join("Meet me at noon", 2);
  const auto name_read = [&] {
    arena->run(1s);
    return std::string(reader.session->hud_state().name_of(writer.id()));
  };
  writer.session->send(SetProfile{.name = "Or at one"});
  EXPECT_EQ(name_read(), "Badger 2");
  EXPECT_TRUE(arena->command("rename Meet me at noon Sam").ok);
  EXPECT_EQ(name_read(), "Sam");
  arena->command("set no-chat off");
  writer.session->send(SetProfile{.name = "Or at two"});
  EXPECT_EQ(name_read(), "Sam");
  EXPECT_EQ(writer.session->hud_state().name_of(reader.id()), "Kit");
}

TEST_F(ASchool, ShowsChosenNamesAndTheLastFewAtTheDoorInTheTeachersLobbyAlone) {
  settings.chat = false;
  open();
  Guest& pupil = join("Sam", 1);
  Guest& teacher = join("Ms Reed", 2);
  ASSERT_TRUE(arena->command("promote Ms Reed").ok);
  ASSERT_TRUE(arena->command("lock").ok);
  for (std::uint8_t key = 3; key <= 7; ++key) join("Late " + std::to_string(key), key);
  const auto listed = [&](Guest& guest, std::string_view search) {
    guest.session->send(WatchLobby{.rows = 8, .search = search});
    arena->run(1s);
    std::vector<std::string> names;
    for (const LobbyRow& row : guest.session->hud_state().lobby.rows) names.emplace_back(row.name.str());
    return names;
  };
  using testing::ElementsAre;
  EXPECT_THAT(listed(teacher, ""), ElementsAre("Late 5", "Late 6", "Late 7", "Falcon 1: Sam", "Ms Reed"));
  EXPECT_THAT(listed(teacher, "sam"), ElementsAre("Falcon 1: Sam"));
  EXPECT_THAT(listed(teacher, "late 3"), ElementsAre("Late 3"));
  EXPECT_THAT(listed(pupil, ""), ElementsAre("Falcon 1", "Ms Reed"));
  EXPECT_THAT(listed(pupil, "sam"), IsEmpty());
}

TEST_F(ASchool, KeepsAMuteAndARoleThroughARestart) {
  open();
  join("Pest", 1);
  join("Teacher", 2);
  arena->command("mute Pest");
  arena->command("promote Teacher");
  settings.access.rules = arena->saved_rules;
  open();
  const Guest& teacher = join("Any name", 2);
  join("Rude words", 1).session->say("hello", false);
  arena->run(1s);
  EXPECT_EQ(teacher.session->hud_state().role, Role::moderator);
  EXPECT_THAT(teacher.chat, Not(Contains(testing::AnyOf(HasSubstr("hello"), HasSubstr("Rude")))));
  EXPECT_EQ(join("Teacher", 3).session->hud_state().role, Role::player);
}

TEST(AJoin, UnderSomeoneElsesKeyOrWithASignatureFromAnotherConnectionIsRefused) {
  Arena arena(open_map({20, 20}));
  const IdentityProof overheard = Rogue(arena).proof_of({7});
  Rogue rogue(arena);
  rogue.say(Join{.name = "Teacher", .identity = overheard});
  for (int tick = 0; tick < 5; ++tick) rogue.tick();
  EXPECT_EQ(rogue.dialer.state(), DialState::closed_by_server);
  EXPECT_EQ(arena.host().status().players, 0);
}

}  // namespace
}  // namespace gridfire
