#include <gmock/gmock.h>

#include "common/io/files.hpp"
#include "server/app/command_line.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Invocation invocation_of(std::vector<const char*> words) {
  words.insert(words.begin(), "gridfire-server");
  return parse_command_line(static_cast<int>(words.size()), words.data()).value();
}

ServerSettings settings_of(const std::vector<const char*>& words, const NamedValues& environment = {}) {
  const Invocation asked = invocation_of(words);
  return read_settings(asked.flags, environment, asked.settings);
}

std::string settings_refusal(const std::vector<const char*>& words, const NamedValues& environment = {}) {
  return refusal_of([&] { settings_of(words, environment); });
}

std::string refusal_of_file(std::string_view text) {
  const ScratchFolder folder;
  return settings_refusal({"--config", folder.write("server.toml", text).c_str()});
}

TEST(Settings, AreADeathmatchWithSixEasyBotsOnPort7440ByDefault) {
  const ServerSettings settings = settings_of({});
  EXPECT_THAT(settings.host.rotation, ElementsAre(MatchChoice{"", ModeKind::dm}));
  EXPECT_EQ(settings.host.match.player_slots, 32);
  EXPECT_EQ(settings.host.bots, 6);
  EXPECT_EQ(settings.host.bot_skill, Level::easy);
  EXPECT_EQ(settings.bind, Address{.port = 7440});
  EXPECT_TRUE(settings.metrics_bind.is_loopback());
  EXPECT_FALSE(settings.metrics_port || settings.upnp || settings.agones_port);
}

TEST(Settings, LetAFlagBeatTheEnvironmentWhichBeatsTheFile) {
  const ScratchFolder folder;
  const std::string file = folder.write("server.toml", "bots = 1\nenemies = 1\nmax-players = 11\nno-chat = true\n");
  const ServerSettings settings = settings_of(
      {"--bots", "3"},
      {{"GRIDFIRE_CONFIG", file}, {"GRIDFIRE_BOTS", "2"}, {"GRIDFIRE_ENEMIES", "2"}, {"GRIDFIRE_MAX_PLAYERS", ""}});
  EXPECT_EQ(settings.host.bots, 3);
  EXPECT_EQ(settings.host.match.enemies, 2);
  EXPECT_EQ(settings.host.match.player_slots, 11);
  EXPECT_FALSE(settings.host.chat);
  EXPECT_TRUE(settings_of({"--no-chat=false", "--config", file.c_str()}).host.chat);
}

TEST(Settings, ReachTheHost) {
  const ServerSettings settings = settings_of(
      {"--port=7", "--bind", "[::1]", "--damage-scale", "0.25", "--time-limit", "90", "--score-limit", "0", "--seed",
       "18446744073709551615", "--difficulty", "HARD", "--no-votes", "--idle-limit", "5", "--password", "-a b"});
  EXPECT_EQ(settings.bind, Address::parse("::1", 7));
  EXPECT_EQ(settings.host.match.damage_scale, tiles(1, 4));
  EXPECT_EQ(settings.host.match.time_limit, 90s);
  EXPECT_EQ(settings.host.match.score_limit, 0);
  EXPECT_EQ(settings.seed, UINT64_MAX);
  EXPECT_EQ(settings.host.match.difficulty, Level::hard);
  EXPECT_FALSE(settings.host.votes);
  EXPECT_EQ(settings.host.idle_limit, 5s);
  EXPECT_EQ(settings.host.password, "-a b");
}

TEST(Settings, MakeRoomForTheBotsUnlessTheSlotsAreGiven) {
  EXPECT_EQ(settings_of({"--bots", "200"}).host.match.player_slots, 200);
  EXPECT_EQ(settings_of({"--max-players", "2"}).host.bots, 2);
}

TEST(Settings, ReadAFileAsNotepadSavesItWithPathsFromItsOwnFolder) {
  const ScratchFolder folder;
  folder.write("etc/secret", "\xef\xbb\xbfopen sesame\r\n");
  const std::string map = folder.write("etc/own.csv", "");
  const std::string file = folder.write(
      "etc/server.toml",
      "\xef\xbb\xbf# ours\r\npassword-file = 'secret'\r\ndata-dir = 'data'\r\ndamage-scale = 1.5\r\nmode = 'tdm'\r\n"
      "rotation = ['own.csv', 'ctf:canal', 'horde', 'generated:64x64']\r\n");
  const ServerSettings settings = settings_of({"--config", file.c_str()});
  EXPECT_EQ(settings.host.password, "open sesame");
  EXPECT_EQ(settings.data_path(), folder.path("etc/data"));
  EXPECT_EQ(settings.host.match.damage_scale, tiles(3, 2));
  EXPECT_THAT(settings.host.rotation,
              ElementsAre(MatchChoice{map, ModeKind::tdm}, MatchChoice{"canal", ModeKind::ctf},
                          MatchChoice{"", ModeKind::horde}, MatchChoice{"generated:64x64", ModeKind::tdm}));
}

TEST(Settings, RefuseAMisspeltNameWithTheNearestRightOne) {
  EXPECT_THAT(settings_refusal({"--max-player", "3"}), AllOf(HasSubstr("--max-player "), HasSubstr("--max-players?")));
  EXPECT_THAT(settings_refusal({"status", "--jsno"}), HasSubstr("--json?"));
  EXPECT_THAT(settings_refusal({"staus"}), HasSubstr("'status'?"));
  EXPECT_THAT(settings_refusal({}, {{"GRIDFIRE_PASWORD", "x"}}), HasSubstr("GRIDFIRE_PASSWORD?"));
  EXPECT_THAT(refusal_of_file("\nmax_players = 3"),
              AllOf(HasSubstr(".toml:2: max_players"), HasSubstr("'max-players'?")));
  EXPECT_THAT(refusal_of_file("[server]\nport = 1"), HasSubstr("no sections"));
}

TEST(Settings, OnlyWarnOfAVariableThatIsLikeNoneOfThem) {
  EXPECT_THAT(settings_of({}, {{"GRIDFIRE_BACKUP_FOLDER", "x"}}).warnings, ElementsAre(HasSubstr("BACKUP_FOLDER")));
}

TEST(Settings, RefuseABadValueSayingWhereItStands) {
  EXPECT_THAT(settings_refusal({"--mode", "hoard"}), AllOf(HasSubstr("--mode: 'hoard'"), HasSubstr("'horde'?")));
  EXPECT_THAT(settings_refusal({"--max-players", "4097"}), HasSubstr("from 1 to 4096"));
  EXPECT_THAT(settings_refusal({"--bots", "-1"}), HasSubstr("--bots: '-1'"));
  EXPECT_THAT(settings_refusal({}, {{"GRIDFIRE_PORT", "80x"}}), HasSubstr("GRIDFIRE_PORT: '80x'"));
  EXPECT_THAT(settings_refusal({}, {{"GRIDFIRE_UPNP", "ture"}}), HasSubstr("GRIDFIRE_UPNP: 'ture'"));
  EXPECT_THAT(settings_refusal({"--damage-scale", "nan"}), HasSubstr("--damage-scale"));
  EXPECT_THAT(settings_refusal({"--bind", "127.0.0.1:80"}), HasSubstr("the port has its own setting"));
  EXPECT_THAT(settings_refusal({"--upnp", "--bind", "127.0.0.1"}), HasSubstr("--upnp cannot"));
  EXPECT_THAT(settings_refusal({"--continue", "--mode", "ctf"}), HasSubstr("--continue"));
  EXPECT_THAT(refusal_of_file("bots = true"), HasSubstr(":1: bots: it needs a number"));
  EXPECT_THAT(refusal_of_file("name = 'a'\nmode = dm"), HasSubstr("server.toml:2:8: "));
}

TEST(Settings, RefuseAFileThatIsTooLargeOrTooDeep) {
  EXPECT_THAT(refusal_of_file(std::string(70'000, '#')), HasSubstr("larger than the limit"));
  std::string key = "a";
  for (int depth = 0; depth < 30'000; ++depth) key += ".a";
  EXPECT_THAT(refusal_of_file(key + " = 1"), HasSubstr(":1: a line holds at most"));
}

TEST(Settings, NeverRepeatAPassword) {
  const auto discreet = AllOf(Not(HasSubstr("hunt")), Not(HasSubstr("accepted")));
  EXPECT_THAT(settings_refusal({"--pasword=hunter2"}), discreet);
  EXPECT_THAT(settings_refusal({"--pasword", "hunter2"}), discreet);
  EXPECT_THAT(settings_refusal({"--password", "the", "hunter"}), discreet);
  EXPECT_THAT(settings_refusal({"--password", "hunter\n2"}), discreet);
  EXPECT_THAT(refusal_of_file("password = thunter"), AllOf(discreet, Not(HasSubstr("'th"))));
  EXPECT_THAT(settings_of({"--password", "hunter2"}).account.at("password"), discreet);
}

TEST(Settings, DoNotLetAnEmptyPasswordFileOpenTheServer) {
  const ScratchFolder folder;
  EXPECT_THAT(settings_refusal({"--password-file", folder.write("empty", "\n").c_str()}), HasSubstr("is empty"));
  EXPECT_THAT(settings_refusal({"--password-file", folder.path("absent").c_str()}), HasSubstr("absent"));
  EXPECT_THAT(settings_refusal({"--password-file", "a", "--password", "b"}), HasSubstr("not both"));
}

TEST(Settings, ReadTheHomeFolderInEveryPath) {
  const ScratchFolder folder;
  const std::string home = expand_home("~").string();
  ASSERT_TRUE(std::filesystem::path(home).is_absolute());
  const std::string file = folder.write(
      "server.toml",
      "data-dir = '~/x'\nrecord = '$HOME/r/'\nrules = '~'\nmap = '${HOME}/a.csv'\nrotation = ['ctf:~/b.csv']");
  const ServerSettings settings = settings_of({"--config", file.c_str()});
  EXPECT_EQ(settings.data_dir, home + "/x");
  EXPECT_EQ(settings.record, home + "/r/");
  EXPECT_EQ(settings.rules_file, home);
  EXPECT_THAT(settings.host.rotation,
              ElementsAre(MatchChoice{home + "/a.csv"}, MatchChoice{home + "/b.csv", ModeKind::ctf}));
  EXPECT_THAT(settings_refusal({"--config=~/absent.toml"}), HasSubstr(home + "/absent.toml"));
  EXPECT_THAT(settings_refusal({}, {{"GRIDFIRE_PASSWORD_FILE", "~/absent"}}), HasSubstr(home + "/absent"));
#ifndef _WIN32
  EXPECT_EQ(settings_of({"--data-dir=~root/x"}).data_dir.filename(), "x");
  EXPECT_TRUE(settings_of({"--data-dir=~root/x"}).data_dir.is_absolute());
#endif
  EXPECT_THAT(settings_refusal({"--data-dir=~no-such-user/x"}), HasSubstr("no user's home folder"));
  EXPECT_THAT(refusal_of_file("data-dir = '$XDG_DATA_HOME/x'"), HasSubstr("not expanded"));
}

TEST(Settings, DoNotAbandonAKeyInAFolderNamedTilde) {
  const ScratchFolder folder;
  folder.write("~/no-such-server/key.toml", "");
  EXPECT_THAT(settings_refusal({"--config", folder.write("a.toml", "data-dir = '~/no-such-server'").c_str()}),
              HasSubstr("the server's key is in"));
}

TEST(Settings, SayWhenTextIsNotUtf8) {
  const ScratchFolder folder;
  const auto says_so = AllOf(HasSubstr("save it as UTF-8"), Not(HasSubstr("sout")));
  EXPECT_THAT(refusal_of_file("password = 'sout\xe9'"), says_so);
  EXPECT_THAT(settings_refusal({}, {{"GRIDFIRE_NAME", "sout\xe9"}}), says_so);
  for (const std::string& text : {std::string("sout\xe9"), std::string("s\0o\0u\0t\0", 8)}) {
    EXPECT_THAT(settings_refusal({"--password-file", folder.write("secret", text).c_str()}), says_so);
  }
}

TEST(Settings, LiveWithTheVariablesOfAKubernetesService) {
  const NamedValues links{
      {"GRIDFIRE_PORT", "udp://10.96.0.12:7440"},      {"GRIDFIRE_PORT_7440_UDP", "udp://10.96.0.12:7440"},
      {"GRIDFIRE_PORT_7440_UDP_PORT", "7440"},         {"GRIDFIRE_SERVICE_PORT", "7440"},
      {"GRIDFIRE_METRIC_PORT", "tcp://10.96.0.13:80"}, {"GRIDFIRE_DATA_DIR", "/data"}};
  EXPECT_THAT(settings_refusal({}, links), AllOf(HasSubstr("Kubernetes"), HasSubstr("--port")));
  const ServerSettings settings = settings_of({"--port", "9"}, links);
  EXPECT_EQ(settings.bind.port, 9);
  EXPECT_THAT(settings.warnings, testing::IsEmpty());
  EXPECT_EQ(settings_of({"status"}, links).data_dir, "/data");
}

TEST(Settings, OnlyWarnOfABadValueThatIsOverridden) {
  const ServerSettings settings =
      settings_of({"--bots=2", "--password=a"}, {{"GRIDFIRE_BOTS", "many"}, {"GRIDFIRE_PASSWORD_FILE", "/absent"}});
  EXPECT_EQ(settings.host.bots, 2);
  EXPECT_THAT(settings.warnings, ElementsAre(HasSubstr("--bots overrides"), HasSubstr("--password overrides")));
}

TEST(Settings, AreAllInTheReference) {
  const Bytes page = read_file(GRIDFIRE_SOURCE_DIR "/docs/reference/server.md", 1 << 20);
  for (const Setting& setting : all_settings()) {
    EXPECT_NE(text_of(page).find("`--" + setting.name), std::string_view::npos) << setting.name;
  }
}

TEST(CommandLine, PassesTheWordsOfAnAdminCommandOnUntouched) {
  const Invocation asked = invocation_of({"admin", "here:1", "--data-dir", "data", "say", "two words", "more"});
  EXPECT_EQ(asked.task, Invocation::Task::admin);
  EXPECT_EQ(asked.target, "here:1");
  EXPECT_EQ(asked.flags.at("data-dir"), "data");
  EXPECT_THAT(asked.command, ElementsAre("say", "two words", "more"));
  for (const char* word : {"status", "--data-dir=d", "--help", "--", "[Ann]", "[a, b]", "++", ""}) {
    EXPECT_THAT(invocation_of({"admin", "--config", "c", "here", "say", word}).command, ElementsAre("say", word));
  }
  EXPECT_THAT(settings_refusal({"admin", "here"}), HasSubstr("COMMAND"));
  EXPECT_THAT(invocation_of({"admin", "here", "--", "say", "--hi"}).command, ElementsAre("say", "--hi"));
}

}  // namespace
}  // namespace gridfire
