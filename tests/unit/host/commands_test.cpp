#include "server/host/commands.hpp"

#include <gmock/gmock.h>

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
    host_services.store_ban = [this](const Ban& ban, const Stored& stored) {
      stored_bans.push_back(ban);
      stored({});
    };
  }

  /// The first person gets the number 1 and the address 192.0.2.1, and so on.
  Person& seat(const char* name) {
    return join({.name = name}, Address::v4({192, 0, 2, static_cast<std::uint8_t>(people.size() + 1)}));
  }

  /// Gives the reply, which starts with "refused" if the command was.
  std::string command(std::vector<std::string> words) {
    reply = "no reply";
    const auto take = [this](const CommandResult& result) {
      reply = (result.ok ? "" : "refused: ") + join_words(result.lines);
    };
    commands.run(std::move(words), take, now);
    return reply;
  }

  HostServices host_services;
  std::vector<Ban> stored_bans;
  BanList bans{{}, [] { return 1000; }};
  AdminCommands commands{open(), bans, host_services,
                         [](std::string_view text) { return text.find("hunter2") != std::string_view::npos; }};
  std::string reply;
};

TEST_F(ACommand, TakesItsWordsAsTheyAreAndNamesThePersonInItsReply) {
  const Person& ann = seat("Ann");
  seat("[Ann]");
  seat("--help");
  EXPECT_EQ(command({"ban", "[Ann]"}), "Banned [Ann] (#2) at 192.0.2.2 until an admin lifts it.");
  EXPECT_EQ(command({"kick", "--help"}), "--help (#3) was kicked.");
  command({"say", "[a, b]"});
  run(200ms);
  EXPECT_THAT(ann.chat, Contains("[a, b]"));
}

TEST_F(ACommand, FindsAPlayerByTheNumberThatPlayersLists) {
  seat("Sam");
  seat("Sam");
  EXPECT_THAT(command({"players"}), HasSubstr("#2 Sam 2: 192.0.2.2"));
  EXPECT_THAT(command({"mute", "#2"}), HasSubstr("Sam 2 (#2) is muted"));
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
  EXPECT_THAT(command({"ban", "#1", "2h"}), HasSubstr("Banned Sam (#1) at 192.0.2.1 for another 2h"));
}

TEST_F(ACommand, BansNobodyWhenANameIsAlsoAnAddress) {
  seat("Kit");
  seat("192.0.2.1");
  EXPECT_THAT(command({"ban", "192.0.2.1"}), AllOf(HasSubstr("refused"), HasSubstr("ip:192.0.2.1"), HasSubstr("#2")));
  EXPECT_THAT(command({"ban", "ip:192.0.2.1"}), HasSubstr("Removed Kit (#1)."));
  command({"ban", "#2"});
  EXPECT_THAT(command({"unban", "192.0.2.1"}), AllOf(HasSubstr("refused"), HasSubstr("ip:192.0.2.2")));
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
  command({"ban", "Sam", "forever", "wall", "hack"});
  EXPECT_EQ(sam.disconnect.value().why, DisconnectReason::banned);
  EXPECT_THAT(command({"ban", "192.0.2.1", "2s"}), HasSubstr("A longer ban was on 192.0.2.1, and it stands"));
  EXPECT_EQ(stored_bans.back(), (Ban{Address::v4({192, 0, 2, 1}), "Sam", "wall hack", 0}));
  EXPECT_EQ(command({"bans"}), "192.0.2.1 until an admin lifts it: Sam (wall hack)");
}

TEST_F(ACommand, BansAtOnceButRepliesOnlyWhenTheBanIsStoredOrIsNot) {
  Stored later;
  host_services.store_ban = [&](const Ban&, Stored stored) { later = std::move(stored); };
  const Person& sam = seat("Sam");
  EXPECT_EQ(command({"ban", "Sam"}), "no reply");
  EXPECT_EQ(sam.seat, nullptr);
  later("The disk is full.");
  EXPECT_THAT(reply, HasSubstr("is lost if the server stops first. The disk is full."));
}

TEST_F(ACommand, ReportsALongerBanThatAnotherServerHadStored) {
  host_services.store_ban = [&](const Ban& ban, const Stored& stored) {
    bans.replace({{.address = ban.address}});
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

}  // namespace
}  // namespace gridfire
