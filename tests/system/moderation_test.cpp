#include <gmock/gmock.h>

#include "server/host/commands/command_words.hpp"
#include "server/host/commands/table.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class AModeratedServer : public testing::Test {
 protected:
  Arena& open() { return arena.emplace(open_map({30, 30}), settings); }

  /// Each comes from an address of its own.
  Guest& join(const std::string& name, SessionSettings session = {}) {
    session.name = name;
    return arena->join(
        {.session = session, .address = Address::v4({192, 0, 2, static_cast<std::uint8_t>(arena->guests.size() + 1)})});
  }
  Guest& moderator(const std::string& name, const SessionSettings& session = {}) {
    Guest& guest = join(name, session);
    arena->command("promote " + name);
    return guest;
  }

  /// Gives the command as a menu does. The answer starts with "refused" if it was.
  std::string ask(Guest& guest, std::string_view line) {
    const std::optional<CommandAnswer>& answer = guest.session->hud_state().answer;
    const Instant before = answer ? answer->arrived : Instant();
    guest.session->command(split_words(line));
    if (!arena->run_until([&] { return answer && answer->arrived != before; }, 2s)) return "no answer";
    return (answer->ok ? "" : "refused: ") + join_words(answer->lines);
  }

  HostSettings settings = quiet_settings();
  std::optional<Arena> arena;
};

TEST_F(AModeratedServer, RefusesEachCommandToEveryRoleBelowItsOwn) {
  open();
  Guest& player = join("Sam");
  Guest& helper = moderator("Kit");
  for (const Command& command : command_table()) {
    const std::string line = std::string(command.name) + (command.arguments.empty() ? "" : " Sam");
    if (command.role == Role::player) continue;
    EXPECT_THAT(ask(player, line), HasSubstr("refused: The command " + std::string(command.name) + " is for"));
    if (command.role == Role::admin) {
      EXPECT_THAT(ask(helper, line), HasSubstr("is for admins"));
    }
    arena->run(1s);
  }
  EXPECT_EQ(arena->saved_rules.size(), 1);
}

TEST_F(AModeratedServer, GivesAModeratorNoPowerOverItsEqualsAddressesFilesOrTheServersOwnSettings) {
  open();
  Guest& helper = moderator("Kit");
  moderator("Ann");
  join("Boss", {.admin_token = "the token"});
  join("Sam");
  for (const char* line :
       {"kick Ann", "ban Boss", "mute Ann", "rename Boss Fool", "team Boss red", "team Ann red", "ban 192.0.2.4",
        "map /srv/a.csv", "set rotation dm:../key.toml", "set password x", "set no-chat on"}) {
    EXPECT_THAT(ask(helper, line), HasSubstr("refused: Only an admin")) << line;
  }
  EXPECT_THAT(ask(helper, "players"), Not(HasSubstr("192.0.2")));
  EXPECT_THAT(ask(helper, "set difficulty hard"), HasSubstr("difficulty is hard"));
  arena->command("mute Kit");
  EXPECT_THAT(ask(helper, "unmute Kit"), HasSubstr("refused"));
  EXPECT_THAT(ask(helper, "kick Sam"), HasSubstr("was kicked"));
}

TEST_F(AModeratedServer, TakesARoleAwayAtOnceEvenFromACommandThatWaits) {
  open();
  arena->maps["second"] = open_map({20, 20});
  Guest& helper = moderator("Kit");
  const Guest& victim = join("Sam");
  arena->loading_time = 1s;
  for (const char* line : {"map second", "demote Kit"}) arena->host().command(line, arena->now(), [](const auto&) {});
  EXPECT_THAT(ask(helper, "kick Sam"), HasSubstr("refused"));
  EXPECT_EQ(helper.session->hud_state().role, Role::player);
  EXPECT_NE(victim.session->stage(), Stage::ended);
}

TEST_F(AModeratedServer, NeitherKeepsNorUsesARoleForAKeyInAHubsPlainPage) {
  open();
  Guest& visitor = moderator("Kit", {.identity_is_exposed = true});
  EXPECT_THAT(ask(visitor, "pause"), HasSubstr("Paused"));
  EXPECT_THAT(arena->saved_rules, testing::IsEmpty());
  moderator("Ann", {.identity = Digest{5}});
  EXPECT_EQ(join("Ann", {.identity = Digest{5}, .identity_is_exposed = true}).session->hud_state().role, Role::player);
}

TEST_F(AModeratedServer, ChangesNothingForABadValueAndNamesIt) {
  open();
  const std::vector<std::string> before = arena->command("settings").lines;
  for (const auto& [setting, value] : std::map<std::string, std::string>{{"difficulty", "brutal"},
                                                                         {"bots", "33"},
                                                                         {"time-limit", "-1"},
                                                                         {"rotation", "dm:first,ctf:missing"},
                                                                         {"max-players", "33"},
                                                                         {"port", "1"}}) {
    const CommandResult result = arena->command(fmt::format("set {} {}", setting, value));
    EXPECT_FALSE(result.ok);
    EXPECT_THAT(result.lines, Contains(HasSubstr(setting)));
  }
  EXPECT_EQ(arena->command("settings").lines, before);
}

TEST_F(AModeratedServer, TakesNewSettingsWithoutDroppingAnyoneOrLoggingThePassword) {
  open();
  const std::array guests{&join("Sam"), &join("Kit")};
  for (const char* line : {"set difficulty hard", "set password open sesame", "set motd Be kind", "restart"})
    EXPECT_TRUE(arena->command(line).ok) << line;
  arena->command("set pasword open sesame");
  EXPECT_EQ(arena->world().settings.difficulty, Level::hard);
  EXPECT_EQ(join("Ann").session->ending().reason, DisconnectReason::wrong_password);
  EXPECT_TRUE(join("Ann", {.password = "open sesame"}).was_told("Be kind"));
  EXPECT_TRUE(arena->command("set max-players 1").ok);
  arena->run(2s);
  EXPECT_TRUE(std::ranges::all_of(guests, &Guest::playing));
  EXPECT_THAT(arena->log, Not(Contains(HasSubstr("sesame"))));
}

TEST_F(AModeratedServer, SuggestsACommandOnlyWhenOneIsNear) {
  open();
  EXPECT_THAT(arena->command("quit").lines, Contains(HasSubstr("Did you mean stop?")));
  EXPECT_THAT(arena->command("difficulty").lines, Contains(HasSubstr("set difficulty VALUE")));
  for (const char* word : {"teleport", "give", "op"})
    EXPECT_THAT(arena->command(word).lines, Not(Contains(HasSubstr("Did you mean")))) << word;
}

TEST_F(AModeratedServer, ListsACrowdByPagesToAPlayerAndWholeToTheConsole) {
  open();
  for (int i = 0; i < 19; ++i) arena->add();
  Guest& reader = join("Sam");
  arena->run(1s);
  EXPECT_THAT(ask(reader, "players"),
              AllOf(HasSubstr("#8 "), Not(HasSubstr("#9 ")), HasSubstr("/players 2"), Not(HasSubstr("127.0.0.1"))));
  EXPECT_THAT(ask(reader, "players 3"), AllOf(HasSubstr("#20 "), Not(HasSubstr("shows the next"))));
  EXPECT_THAT(ask(reader, "players 4"), HasSubstr("from 1 to 3"));
  EXPECT_EQ(arena->command("players").lines.size(), 21);
}

TEST_F(AModeratedServer, KicksByTheVoteOfMostWhoWereThereCountingEachIdentityOnce) {
  open();
  const Guest& pest = join("Pest");
  Guest& sam = join("Sam", {.identity = Digest{1}});
  EXPECT_THAT(ask(sam, "votekick Pest"), HasSubstr("needs three players"));
  Guest& second_window = join("Sam too", {.identity = Digest{1}});
  Guest& kit = join("Kit");
  join("Ann");
  ask(sam, "votekick Pest");
  EXPECT_TRUE(kit.was_told("1 of the 2 needed"));
  EXPECT_THAT(ask(second_window, "votekick Pest"), HasSubstr("voted already"));
  EXPECT_THAT(ask(join("New key"), "votekick Pest"), HasSubstr("refused"));
  EXPECT_TRUE(pest.playing());
  ask(kit, "votekick #1");
  arena->run(100ms);
  EXPECT_EQ(pest.session->ending().reason, DisconnectReason::kicked);
  moderator("Boss");
  EXPECT_THAT(ask(kit, "votekick Ann"), HasSubstr("decides who stays"));
}

TEST_F(AModeratedServer, SkipsAMatchByVoteUnlessVotesAreOff) {
  settings.rotation.push_back({"first", ModeKind::tdm});
  open();
  const std::array guests{&join("Sam"), &join("Kit"), &join("Ann")};
  ask(*guests[0], "voteskip");
  arena->run(1s);
  EXPECT_EQ(arena->host().status().mode, ModeKind::dm);
  ask(*guests[1], "voteskip");
  EXPECT_TRUE(arena->run_until([&] { return arena->host().status().mode == ModeKind::tdm; }));
  arena->command("set no-votes on");
  EXPECT_THAT(ask(*guests[2], "voteskip"), HasSubstr("turned off"));
}

TEST_F(AModeratedServer, StoresAResultOnceWithItsBotsAndWhoeverLeftEarlyButNoSpectator) {
  settings.match.time_limit = 3s;
  settings.bots = 3;
  open();
  join("Sam");
  join("Watcher", {.spectator = true});
  join("Kit").session->leave(arena->now());
  arena->run(6s);
  ASSERT_EQ(arena->results.size(), 1);
  std::vector<std::string> rows;
  for (const ResultRow& row : arena->results[0].players)
    rows.push_back(row.bot() ? "a bot" : row.name + (row.left ? " left" : ""));
  EXPECT_THAT(rows, testing::UnorderedElementsAre("Sam", "Kit left", "a bot", "a bot"));
  EXPECT_THAT(arena->log, Contains(AllOf(HasSubstr("dm on first. Winner: "), HasSubstr("Sam 0"))));
}

TEST_F(AModeratedServer, StartsAGatheringOnTheAdminsWordAndStoresEveryOneOfIt) {
  settings.match.player_slots = 500;
  settings.match.time_limit = Ticks{20};
  settings.hold_start = true;
  arena.emplace(open_map({300, 300}), settings);
  for (int i = 0; i < 500; ++i) arena->add({.frames_per_second = 10, .address = Address::v4({192, 0, 2, 7})});
  ASSERT_TRUE(arena->run_until([&] { return std::ranges::all_of(arena->guests, &Guest::playing); }));
  EXPECT_EQ(arena->host().match().status().phase, Phase::waiting);
  arena->command("start");
  ASSERT_TRUE(arena->run_until([&] { return !arena->results.empty(); }));
  std::set<std::string> identities;
  for (const ResultRow& row : arena->results[0].players) identities.insert(row.identity);
  EXPECT_EQ(identities.size(), 500);
}

TEST_F(AModeratedServer, KeepsAKickedPlayerInTheResult) {
  settings.match.time_limit = 3s;
  open();
  join("Sam");
  join("Kit");
  arena->command("kick Kit");
  arena->run(6s);
  ASSERT_EQ(arena->results.size(), 1);
  EXPECT_THAT(arena->results[0].players,
              Contains(AllOf(testing::Field(&ResultRow::name, "Kit"), testing::Field(&ResultRow::left, true))));
}

TEST_F(AModeratedServer, RemovesAPlayerWhoMovesToABannedAddress) {
  open();
  Guest& sam = join("Sam");
  arena->command("ban 198.51.100.9");
  sam.address = Address::v4({198, 51, 100, 9});
  arena->rebind(sam);
  arena->run(3s);
  EXPECT_THAT(arena->log, Contains(HasSubstr("Sam was removed")));
  EXPECT_EQ(arena->host().counters().disconnects[static_cast<std::size_t>(DisconnectReason::banned)], 1);
}

}  // namespace
}  // namespace gridfire
