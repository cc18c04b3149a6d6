#include "common/io/toml_file.hpp"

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

TEST(Toml, IsReadUpToTheDeepestKeyAndNoFurtherWhateverComesBeforeIt) {
  for (const std::string before : {"", "# it's\n", R"(a = "\"")", R"(a = '\')", R"(a = "#'")", R"(a = "")",
                                   R"(a = """x"""")", "a = '''\n'x'''''", R"(a = """\""" """)"}) {
    EXPECT_EQ(toml_refusal(before + "\n" + key_with_dots(max_toml_dots) + " = 1"), "accepted") << before;
    EXPECT_THAT(toml_refusal(before + "\n" + key_with_dots(max_toml_dots + 1) + " = 1"),
                testing::HasSubstr("full stops"))
        << before;
  }
}

TEST(Toml, IsRefusedIfItsKeysAreTooDeepOnlyTogether) {
  std::string text;
  for (int line = 0; line < 100; ++line) text += key_with_dots(900) + " = [\n{";
  EXPECT_THAT(toml_refusal(text), testing::StartsWith("a.toml:3: a file holds at most"));
}

TEST(Toml, MayHoldAnyNumberOfFullStopsInTextAndComments) {
  const std::string dots(std::size_t{2} * max_toml_dots, '.');
  EXPECT_EQ(toml_refusal(fmt::format("a = '{0}' # {0}\nb = \"{0}\"\nc = '''\n{0}'''", dots)), "accepted");
}

TEST(Toml, SaysWhenItIsNotUtf8) { EXPECT_THAT(toml_refusal({"a\0=\0", 4}), testing::HasSubstr("save it as UTF-8")); }

}  // namespace
}  // namespace gridfire
