#include "server/host/commands/commands.hpp"

#include <gmock/gmock.h>

#include "server/content/rules_file.hpp"
#include "tests/support/room_rig/room_rig.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Commands for a room that has no host.
class ACommand : public testing::Test, public RoomRig {
 protected:
  ACommand() {
    host_services.log = services.log;
    host_services.store_rule = [this](const AccessRule& rule, const Stored& stored) {
      stored_bans.push_back(rule);
      stored({});
    };
  }

  /// The first person gets the number 1 and the address 192.0.2.1, and so on.
  Person& seat(const char* name) {
    const auto number = static_cast<std::uint8_t>(people.size() + 1);
    return join({.name = name, .identity = {.key = {number}}}, Address::v4({192, 0, 2, number}));
  }

  /// Gives the reply, which starts with "refused" if the command was.
  std::string command(std::vector<std::string> words, const Issuer& issuer = {.name = "console"}) {
    reply = "no reply";
    const auto take = [this](const CommandResult& result) {
      reply = (result.ok ? "" : "refused: ") + join_words(result.lines);
    };
    commands.run(issuer, std::move(words), take, now);
    return reply;
  }

  Issuer seat_moderator(const char* name) {
    const std::int64_t number = seat(name).seat->number;
    command({"promote", name});
    return {Issuer::Place::seat, name, number};
  }

  HostSettings host_settings;
  HostServices host_services = [] {
    HostServices made;
    made.unix_time = [] { return 1000; };
    return made;
  }();
  std::vector<AccessRule> stored_bans;
  Credentials credentials{"", "", {}};
  Admission admission{host_settings, {}, open(), host_services};
  Votes votes{*room, admission, services.log};
  Reconfigurer reconfigurer{host_settings, *room, credentials, host_services};
  CommandRunner commands{{*room, admission, votes, reconfigurer, host_services},
                         [](std::string_view text) { return text.find("hunter2") != std::string_view::npos; }};
  std::string reply;
};

TEST_F(ACommand, TakesItsWordsAsTheyAreAndNamesThePersonInItsReply) {
  const Person& ann = seat("Ann");
  seat("[Ann]");
  seat("--help");
  EXPECT_THAT(command({"ban", "[Ann]"}), HasSubstr("Banned [Ann] (#2) until an admin lifts it."));
  EXPECT_EQ(command({"kick", "--help"}), "--help (#3) was kicked, and is kept out for a minute.");
  command({"say", "[a, b]"});
  run(200ms);
  EXPECT_THAT(ann.chat, Contains("[a, b]"));
}

TEST_F(ACommand, FindsAPlayerByTheNumberThatPlayersLists) {
  seat("Sam");
  seat("Sam");
  EXPECT_THAT(command({"players"}), HasSubstr("#2 Sam 2: 192.0.2.2"));
  EXPECT_THAT(command({"mute", "#2"}), HasSubstr("Muted Sam 2 (#2)"));
  EXPECT_THAT(command({"kick #2"}), HasSubstr("Sam 2 (#2) was kicked"));
  seat("Kit");
  EXPECT_THAT(command({"kick", "#2"}), HasSubstr("refused")) << "the seat is taken again, but not the number";
}

TEST_F(ACommand, BansNobodyWhenTheWordsFitTwoNames) {
  seat("Sam");
  seat("Sam");
  seat("Sam 2h");
  EXPECT_THAT(command({"ban", "Sam", "2"}), AllOf(HasSubstr("refused"), HasSubstr("#1 for Sam, or #2 for Sam 2")));
  EXPECT_THAT(command({"ban", "Sam", "2h"}), AllOf(HasSubstr("refused"), HasSubstr("#3 for Sam 2h")));
  EXPECT_THAT(stored_bans, IsEmpty());
  EXPECT_THAT(command({"ban", "Sam 2"}), HasSubstr("Banned Sam 2 (#2)"));
  EXPECT_THAT(command({"ban", "#1", "2h"}), HasSubstr("Banned Sam (#1) for another 2h"));
}

TEST_F(ACommand, BansNobodyWhenANameIsAlsoAnAddress) {
  seat("Kit");
  seat("192.0.2.1");
  EXPECT_THAT(command({"ban", "192.0.2.1"}), AllOf(HasSubstr("refused"), HasSubstr("ip:192.0.2.1"), HasSubstr("#2")));
  EXPECT_THAT(command({"ban", "ip:192.0.2.1"}), HasSubstr("Removed Kit (#1)."));
  command({"ban", "#2"});
  EXPECT_THAT(command({"unban", "192.0.2.1"}), AllOf(HasSubstr("refused"), HasSubstr("id:Ag")));
  EXPECT_EQ(command({"unban", "ip:192.0.2.1"}), "Lifted the ban on 192.0.2.1.");
}

TEST_F(ACommand, TakesNoPartOfAMistypedNameForAReason) {
  seat("Sam");
  for (const char* rest : {"Smith", "2", "", "0h"}) {
    EXPECT_THAT(command({"ban", "Sam", rest, "x"}), AllOf(HasSubstr("refused"), HasSubstr("not a duration"))) << rest;
  }
}

TEST_F(ACommand, SaysThatALongerBanStandsAndKeepsItsReason) {
  const Person& sam = seat("Sam");
  command({"ban", "192.0.2.1", "forever", "wall", "hack"});
  EXPECT_EQ(sam.disconnect.value().why, DisconnectReason::banned);
  EXPECT_THAT(command({"ban", "192.0.2.1", "2s"}), HasSubstr("A longer ban was on 192.0.2.1, and it stands"));
  EXPECT_EQ(stored_bans.back().reason, "wall hack");
  EXPECT_EQ(stored_bans.back().until, 0);
  EXPECT_EQ(command({"bans"}), "192.0.2.1 until an admin lifts it (wall hack), by console");
}

TEST_F(ACommand, BansAtOnceButRepliesOnlyWhenTheBanIsStoredOrIsNot) {
  Stored later;
  host_services.store_rule = [&](const AccessRule&, Stored stored) { later = std::move(stored); };
  const Person& sam = seat("Sam");
  EXPECT_EQ(command({"ban", "Sam"}), "no reply");
  EXPECT_EQ(sam.seat, nullptr);
  later("The disk is full.");
  EXPECT_THAT(reply, HasSubstr("is lost if the server stops first. The disk is full."));
}

TEST_F(ACommand, ReportsALongerBanThatAnotherServerHadStored) {
  host_services.store_rule = [&](const AccessRule& ban, const Stored& stored) {
    admission.replace({.rules = {{.subject = ban.subject}}});
    stored({});
  };
  EXPECT_THAT(command({"ban", "192.0.2.1", "2s"}), HasSubstr("until an admin lifts it. A longer ban was on"));
}

TEST_F(ACommand, ThatHoldsTheAdminTokenIsNeitherRunNorRepeatedNorLogged) {
  for (const char* line : {"say hunter2", "hunter2", "logn hunter2", "kick hunter2", "map hunter2"}) {
    EXPECT_EQ(command(split_words(line)), "refused: That was not run, because it holds the admin token.");
  }
  EXPECT_THAT(log, Not(Contains(HasSubstr("hunter2"))));
}

TEST_F(ACommand, RepeatsNoControlCharacterOfItsWords) {
  EXPECT_THAT(command({"kick", "a\x1b[2J\nb"}), HasSubstr("\"a[2J b\""));
  EXPECT_THAT(split_words("  ban  Sam\t2h "), ElementsAre("ban", "Sam", "2h"));
}

TEST_F(ACommand, OfAModeratorLiftsNothingThatAnAdminPutOnAnotherModerator) {
  const Issuer kit = seat_moderator("Kit");
  seat_moderator("Ann");
  const std::string ann = subject_text(Identity{2});
  for (const auto& [restrain, lift] : {std::pair("mute", "unmute"), {"kick", "admit"}, {"ban", "unban"}}) {
    command({restrain, ann});
    EXPECT_THAT(command({lift, ann}, kit), HasSubstr("refused: Only an admin")) << lift;
    EXPECT_THAT(command({lift, ann}), Not(HasSubstr("refused"))) << lift;
  }
  seat("Sam");
  command({"ban", "Sam"});
  EXPECT_EQ(command({"unban", "Sam"}, kit), "Lifted the ban on Sam.");
}

TEST_F(ACommand, OfAMutedModeratorSpeaksNeitherBySayNorByAName) {
  const Issuer kit = seat_moderator("Kit");
  command({"mute", "Kit"});
  EXPECT_THAT(command({"say", "hello"}, kit), HasSubstr("while you are muted"));
  EXPECT_THAT(command({"rename", "Kit", "hello"}, kit), HasSubstr("while you are muted"));
}

TEST_F(ACommand, ShowsAModeratorNoAddressThatIsBannedUnderAPlayersName) {
  admission.replace({.rules = {{Address::v4({198, 51, 100, 9}), "Sam"}, {Identity{9}, "Sam"}}});
  EXPECT_THAT(command({"unban", "Sam"}), HasSubstr("ip:198.51.100.9"));
  EXPECT_EQ(command({"unban", "Sam"}, seat_moderator("Kit")), "Lifted the ban on Sam.");
}

TEST_F(ACommand, ConfirmsNoAddressThatAModeratorGuesses) {
  seat("Sam");
  const Issuer kit = seat_moderator("Kit");
  command({"ban", "Sam"});
  command({"ban", "198.51.100.9"});
  for (const char* guess : {"192.0.2.1", "198.51.100.9", "203.0.113.5"})
    EXPECT_EQ(command({"unban", guess}, kit), "refused: Only an admin can do that to an address.");
  EXPECT_EQ(command({"unban", "192.0.2.1"}), "Lifted the ban on Sam.");
}

TEST_F(ACommand, LogsNoPasswordThatIsJoinedToTheSettingsName) {
  command({"set", "password=sesame"});
  command({"set", "password sesame"});
  command({"set", "password=sesame", "seed"});
  EXPECT_THAT(log, Not(Contains(HasSubstr("sesame"))));
}

TEST_F(ACommand, ReloadTakesOnlyWhatHasChangedSinceItWasLastRead) {
  RereadSettings sources;
  host_services.load_map = services.load_map;
  host_services.reread_settings = [&] { return sources; };
  sources.settings.motd = "First";
  EXPECT_THAT(command({"reload"}), HasSubstr("motd is First"));
  for (const char* line : {"set motd Mine", "set allow-list on", "set rotation tdm:first"})
    ASSERT_THAT(command({line}), Not(HasSubstr("refused")));
  EXPECT_THAT(command({"reload"}), HasSubstr("none has changed"));
  sources.settings.motd = "Second";
  EXPECT_EQ(command({"reload"}), "Read the settings again. motd is Second.");
  EXPECT_TRUE(host_settings.allow_list);
  EXPECT_EQ(host_settings.rotation.front().mode, ModeKind::tdm);
}

TEST_F(ACommand, SaysWhenAMutatorSetsTheHostsRulesAside) {
  EXPECT_THAT(command({"set mutator monsters"}), Not(HasSubstr("rules file")));
  host_settings.own_rules = true;
  EXPECT_THAT(command({"set mutator rockets-only"}), HasSubstr("replaces the server's rules file"));
  EXPECT_THAT(command({"set mutator none"}), Not(HasSubstr("rules file")));
}

TEST(AMutator, ThatIsTakenOffGivesTheHostItsRulesBack) {
  RoomRig rig;
  rig.settings.rules.starting_perks = 7;
  rig.settings.mutator = Mutator::rockets_only;
  rig.services.rules_of = mutator_rules;
  Room& room = rig.open();
  EXPECT_NE(rig.world().rules.starting_perks, 7);
  RoomSettings plain = room.settings();
  plain.mutator = Mutator::none;
  room.reconfigure(plain, rig.now);
  room.cycle().restart();
  EXPECT_EQ(rig.world().rules.starting_perks, 7);
}

}  // namespace
}  // namespace gridfire
