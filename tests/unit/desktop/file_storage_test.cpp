#include "client/local/file_storage.hpp"

#include <gmock/gmock.h>

#include "common/io/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/released_files.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Stored : public testing::Test {
 protected:
  static KnownServer server_at(const std::string& host, std::uint8_t key) {
    return {{.host = host, .key = PublicKey{key}, .password = "p\"w"}, "A \"name\""};
  }

  ScratchFolder home;
  std::vector<std::string> complaints;
  FileStorage storage{home.path("config"), home.path("data"),
                      [this](const std::string& text) { complaints.push_back(text); }};
};

TEST_F(Stored, SettingsComeBackAsTheyWereSaved) {
  EXPECT_EQ(storage.load_preferences(), Preferences{});
  Preferences changed{.name = "Zoë \"]\\",
                      .volume = 15,
                      .music_volume = 40,
                      .effects_volume = 0,
                      .full_screen = true,
                      .shake = false,
                      .network_graph = true,
                      .fewer_flashes = true,
                      .aim_assist = false,
                      .hud_size = 125};
  changed.bindings.bind(Action::up, 0, "S");
  changed.bindings.bind(Action::hop, 1, "\\");
  changed.bindings.bind(Action::fire, 1, {});
  changed.bindings.bind(Action::chat, 1, "Left click");
  storage.save_preferences(changed);
  EXPECT_EQ(storage.load_preferences(), changed);
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(Stored, OnlyThePlayerCanReadTheTokenOfAHub) {
  home.write("config/settings.toml", "name = 'Ada'\n");
  storage.save_preferences({.hub = "hub.example?secret"});
  EXPECT_THAT(home.read("config/settings.toml"), HasSubstr("secret"));
  EXPECT_TRUE(is_owner_only(home.path("config/settings.toml")));
}

TEST_F(Stored, TheFilesOfTheFirstReleaseOpenWhole) {
  copy_released("client/config/gridfire", home.path("config"));
  copy_released("client/data/gridfire", home.path("data"));
  Preferences expected{.name = "Grace", .volume = 35, .shake = false, .network_graph = true};
  expected.bindings.bind(Action::up, 0, "I");
  expected.bindings.bind(Action::hop, 0, "F");
  expected.bindings.bind(Action::fire, 1, "Shift");
  expected.bindings.bind(Action::scores, 1, "M");
  expected.bindings.bind(Action::previous_weapon, Bindings::gamepad_slot, "Pad LB");
  EXPECT_EQ(storage.load_preferences(), expected);

  const std::vector<KnownServer> servers = storage.load_servers();
  ASSERT_EQ(servers.size(), 2);
  EXPECT_EQ(servers[0].invite.to_string(), "gridfire://127.0.0.1:7500/NssmmzamtluRYZ8O-nFiuuz348WZs3-JuUGfkCHe8ik");
  EXPECT_EQ(servers[0].name, "Another place");
  EXPECT_EQ(servers[1].invite.password, "open sesame");
  EXPECT_EQ(
      storage.claim_tokens("Grace")->find(*servers[1].invite.key),
      (ReturnToken{0x92, 0x9d, 0x8a, 0x10, 0x5f, 0xdf, 0xa3, 0x9d, 0x54, 0xe0, 0xfd, 0xfd, 0xa6, 0x65, 0x21, 0xcd}));
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(Stored, SettingsTypedInAnEditorReadLikeCleanOnes) {
  home.write("config/settings.toml", "\xef\xbb\xbf# mine\r\nvolume = 20.0\r\n[keys]\r\nup = ['z']\r\n");
  const Preferences preferences = storage.load_preferences();
  EXPECT_EQ(preferences.volume, 20);
  EXPECT_EQ(preferences.bindings.of(Action::up), (Bindings::Slots{"Z", "Up", "Pad up"}));
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(Stored, ABadSettingIsNamedAndKeptAndTheOthersStillCount) {
  const std::string text = "name = 'Ada'\nvolume = 900\n";
  home.write("config/settings.toml", text);
  EXPECT_EQ(storage.load_preferences(), Preferences{.name = "Ada"});
  EXPECT_EQ(storage.load_preferences(), Preferences{.name = "Ada"});
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("line 2: 'volume' must be")));
  EXPECT_EQ(home.read("config/settings.toml.damaged"), text);
}

TEST_F(Stored, AnUnknownSettingIsNamedAndOutlastsASave) {
  home.write("config/settings.toml", "name = 'Ada'\ncloak = 'fez'\n");
  storage.save_preferences(storage.load_preferences());
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("line 2: 'cloak'")));
  EXPECT_THAT(home.read("config/settings.toml"), HasSubstr("fez"));
}

TEST_F(Stored, NoDamagedFileOverwritesAnother) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  for (const std::string& text : {std::string("name = 'cut"), deep + "a = 1"}) {
    home.write("config/settings.toml", text);
    EXPECT_EQ(storage.load_preferences(), Preferences{});
  }
  EXPECT_EQ(complaints.size(), 2);
  EXPECT_EQ(home.read("config/settings.toml.damaged"), "name = 'cut");
  EXPECT_EQ(home.read("config/settings.toml.damaged-2"), deep + "a = 1");
}

TEST_F(Stored, AFileFromANewerVersionIsLeftAlone) {
  const std::string text = "version = 2\nname = 'Ada'\n";
  home.write("config/settings.toml", text);
  storage.save_preferences(storage.load_preferences());
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("later release")));
  EXPECT_EQ(home.read("config/settings.toml"), text);
}

TEST_F(Stored, AFolderThatCannotBeWrittenIsReportedAndStopsNothing) {
  home.write("config", "a file where the folder should be");
  home.write("data", "another");
  storage.save_preferences({});
  const auto tokens = storage.claim_tokens("Ada");
  tokens->store({});
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("was not saved"), HasSubstr("new player")));
}

TEST_F(Stored, TheLastServerJoinedComesFirstAndOnlyOnce) {
  storage.remember_server(server_at("one.example", 1));
  storage.remember_server(server_at("::1", 2));
  storage.remember_server(server_at("ONE.example", 3));
  const std::vector<KnownServer> servers = storage.load_servers();
  ASSERT_EQ(servers.size(), 2);
  EXPECT_EQ(servers[0].invite.key, PublicKey{3});
  EXPECT_EQ(servers[1].invite, server_at("::1", 2).invite);
  EXPECT_EQ(servers[1].name, "A \"name\"");
  EXPECT_TRUE(is_owner_only(home.path("data/servers.toml")));
}

TEST_F(Stored, OneBrokenPinDoesNotLoseTheOthers) {
  storage.remember_server(server_at("good.example", 1));
  home.write("data/servers.toml", home.read("data/servers.toml") + "[[server]]\naddress = 'bad.example'\nkey = 'x'\n");
  EXPECT_EQ(storage.load_servers().size(), 1);
  EXPECT_EQ(storage.load_servers().size(), 1);
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("valid key")));
}

TEST_F(Stored, TwoRunningClientsNeverShareATokenAndARestartedOneGetsItsOwn) {
  const PublicKey server{9};
  const auto first = storage.claim_tokens("Ada");
  first->store({server, {1}});
  {
    const auto second = storage.claim_tokens("Ada");
    EXPECT_FALSE(second->find(server));
    second->store({server, {2, 0xff}});
  }
  EXPECT_EQ(storage.claim_tokens("Ada")->find(server), (ReturnToken{2, 0xff}));
  EXPECT_FALSE(storage.claim_tokens("Ada")->find(PublicKey{8}));
  EXPECT_FALSE(storage.claim_tokens("../Bob")->find(server));
  EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(Stored, SettingsThatCouldNotBeReadAreNeitherSetAsideNorReplacedByTheDefaults) {
  const std::filesystem::path path = home.path("config/settings.toml");
  std::filesystem::create_directories(path);
  const Preferences defaults = storage.load_preferences();
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("left as it is")));
  EXPECT_TRUE(std::filesystem::is_directory(path));

  std::filesystem::remove(path);
  write_file_atomically(path, bytes_of("volume = 15"));
  storage.save_preferences(defaults);
  EXPECT_EQ(storage.load_preferences().volume, 15);
}

}  // namespace
}  // namespace gridfire
