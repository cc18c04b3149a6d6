#include "client/identity/identity_file.hpp"

#include <gmock/gmock.h>

#include "common/net/handshake/identity.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class AnIdentityFile : public testing::Test {
 protected:
  IdentityFile open(const std::string& name = "identity.toml") {
    return {home.path(name), [this](const std::string& text) { warnings.push_back(text); }};
  }

  ScratchFolder home;
  std::vector<std::string> warnings;
};

TEST_F(AnIdentityFile, IsMadeInSilenceForItsOwnerAloneAndGivesOneSecretFromThenOn) {
  EXPECT_EQ(open().load(), open().load());
  EXPECT_NE(open().load(), open("other.toml").load());
  EXPECT_TRUE(is_owner_only(home.path("identity.toml")));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(AnIdentityFile, ThatIsLostGetsOneMessageAndANewSecret) {
  const Key lost = open().load();
  std::filesystem::remove(home.path("identity.toml"));
  EXPECT_NE(open().load(), lost);
  open().load();
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("is missing"), HasSubstr("new identity"))));
}

TEST_F(AnIdentityFile, ThatIsDamagedInAnyWayIsKeptAndNeverQuoted) {
  const std::string secret = key_to_text(open().load());
  const std::string sound = home.read("identity.toml");
  std::string one_letter = sound;
  char& letter = one_letter[sound.find(secret) + 5];
  letter = letter == 'A' ? 'B' : 'A';
  for (const std::string& damaged : {std::string(), sound.substr(0, sound.find(secret) + 40), one_letter}) {
    warnings.clear();
    home.write("identity.toml", damaged);
    EXPECT_EQ(open().load(), open().load());
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("is damaged"), Not(HasSubstr(secret.substr(10, 20))))));
    EXPECT_EQ(home.read("identity.toml.damaged"), damaged);
    std::filesystem::remove(home.path("identity.toml.damaged"));
  }
}

TEST_F(AnIdentityFile, OfALaterReleaseIsLeftAlone) {
  home.write("identity.toml", "version = 2\n");
  IdentityFile file = open();
  EXPECT_EQ(file.load(), file.load());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("later release")));
  EXPECT_EQ(home.read("identity.toml"), "version = 2\n");
}

TEST_F(AnIdentityFile, TravelsByExportAndImportAndKeepsTheOneThatItReplaces) {
  const Key replaced = open().load();
  const Bytes exported = open("elsewhere.toml").exported();
  EXPECT_THAT(open().import(exported), HasSubstr("kept as identity.toml.replaced"));
  EXPECT_EQ(open().load(), open("elsewhere.toml").load());
  EXPECT_EQ(open("identity.toml.replaced").load(), replaced);
  EXPECT_THAT(open().import(exported), Not(HasSubstr("kept as")));
}

TEST_F(AnIdentityFile, RefusesToImportAnythingElse) {
  const Key before = open().load();
  for (const std::string& text :
       {std::string(), std::string("name = 'Sam'"), std::string("\x89PNG"), std::string(5000, '#')})
    EXPECT_THAT(refusal_of([&] { open().import(bytes_of(text)); }), HasSubstr("not an exported identity"));
  EXPECT_EQ(open().load(), before);
}

TEST(AnIdentity, DiffersOnEachServerAndSignsOneHandshakeOnly) {
  EXPECT_NE(identity_on({1}, {9}), identity_on({2}, {9}));
  const SignedHandshake made = sign_handshake({5}, {1}, {9});
  EXPECT_EQ(made.identity, identity_on({1}, {9}));
  EXPECT_TRUE(signs_handshake(made, {5}));
  EXPECT_FALSE(signs_handshake(made, {6}));
  EXPECT_FALSE(signs_handshake({identity_on({1}, {8}), made.signature}, {5}));
}

// Stored roles and bans depend on this.
TEST(AnIdentity, IsDerivedTheSameWayInEveryRelease) {
  EXPECT_EQ(key_to_text(identity_on({1}, {9})), "0c-ZH5BCaahXhoaFYxQp5ZNquFsGVtJlDl599Vt08RQ");
}

TEST_F(AnIdentityFile, ThatCannotBeReadIsNotReplaced) {
  std::filesystem::create_directory(home.path("identity.toml"));
  open().load();
  EXPECT_TRUE(std::filesystem::is_directory(home.path("identity.toml")));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("only until you quit")));
}

}  // namespace
}  // namespace gridfire
