#include "common/store/toml_file.hpp"

#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"

namespace gridfire {
namespace {

std::string toml_refusal(const std::string& text) {
  return refusal_of([&] { parse_toml(text, "a.toml"); });
}

std::string key_with_dots(int dots) {
  std::string key = "k";
  for (int i = 0; i < dots; ++i) key += ".k";
  return key;
}

TEST(Toml, IsReadUpToTheDeepestKeyAndNoFurther) {
  EXPECT_EQ(toml_refusal("\n" + key_with_dots(max_toml_dots) + " = 1"), "accepted");
  EXPECT_THAT(toml_refusal("\n" + key_with_dots(max_toml_dots + 1) + " = 1"),
              testing::StartsWith("a.toml:2: a line holds at most"));
}

TEST(Toml, SurvivesTheDeepestKeysNestedInEachOther) {
  const auto nested = [](int depth) {
    std::string text = "[" + key_with_dots(max_toml_dots) + "]\n";
    for (int level = 0; level < depth; ++level) text += key_with_dots(max_toml_dots) + " = [\n{";
    for (int level = 0; level < depth; ++level) text += "}]";
    return text;
  };
  EXPECT_EQ(toml_refusal(nested(TOML_MAX_NESTED_VALUES / 2)), "accepted");
  EXPECT_THAT(toml_refusal(nested(100)), testing::HasSubstr("nested"));
}

TEST(Toml, MayHoldAnyNumberOfAddresses) {
  std::string text;
  for (int row = 0; row < 10'000; ++row) text += "[[ban]]\naddress = '192.0.2.1'\n";
  EXPECT_EQ(toml_refusal(text), "accepted");
}

TEST(Toml, QuotesNothingOfASecretThatItCannotRead) {
  EXPECT_THAT(toml_refusal("name = trombone"), testing::HasSubstr("'tro"));
  for (const std::string key : {"password", "secret", "token", "hub-token"})
    EXPECT_THAT(toml_refusal(key + " = trombone"), testing::HasSubstr(": cannot read this line")) << key;
}

TEST(Toml, SaysWhereItIsNotUtf8) {
  for (const std::string& line :
       {std::string("a\0=\0", 4), std::string("password = 'caf\xe9'"), std::string("# \x80")}) {
    EXPECT_THAT(toml_refusal("b = 1\n" + line), testing::MatchesRegex("a.toml:2: .*save it as UTF-8"));
  }
}

}  // namespace
}  // namespace gridfire
