#include "common/core/text.hpp"

#include <gtest/gtest.h>

#include "common/core/number_in.hpp"
#include "common/core/random.hpp"

namespace gridfire {
namespace {

TEST(CleanText, StaysOnOneLineAndHoldsNoEscapes) {
  EXPECT_EQ(clean_text("  Sam\r\n[warning]\tforged ", 99), "Sam [warning] forged");
  EXPECT_EQ(clean_text("a\x1b[2Jb\xc2\x9b"
                       "c\xe2\x80\xa8"
                       "d",
                       99),
            "a[2Jbc d");
}

TEST(CleanText, DropsWhatCannotBeSeenOrTurnsTheLineRound) {
  EXPECT_EQ(clean_text("a\u200bb\u202ec\u202c\u3164", 99), "abc");
  EXPECT_EQ(clean_text("\u2800\u00a0", 99), "");
  EXPECT_EQ(clean_text("e\u0301\u0301\u0301\u0301\u0301", 99), "e\u0301\u0301\u0301");
}

TEST(CleanText, IsCutBetweenCharactersAndSkipsBrokenOnes) {
  EXPECT_EQ(clean_text("日本語", 8), "日本");
  EXPECT_EQ(clean_text("ab cd", 3), "ab");
  EXPECT_EQ(clean_text("a\xff\xe6\x97z", 99), "az");
}

TEST(CleanText, IsNotChangedByASecondCleaning) {
  const std::array<std::string_view, 9> pieces{"a", " ", "\n", "\u0301", "\xe2", "\x80", "語", "\u200b", "\x8b"};
  Random random{1};
  for (int i = 0; i < 2000; ++i) {
    std::string text;
    while (random.percent(90)) text += pieces[random.below(pieces.size())];
    const std::string once = clean_text(text, 12);
    ASSERT_LE(once.size(), 12);
    ASSERT_EQ(clean_text(once, 12), once);
  }
}

TEST(Names, AreTheSameWhateverTheirCaseOrWidth) { EXPECT_EQ(folded("ＳＡＭ Straße"), folded("sam STRASSE")); }

TEST(NearestWord, IsTheFewestEditsAway) {
  const std::array<std::string, 3> words{"port", "password", "max-players"};
  EXPECT_EQ(nearest_word("MAX_PLAYER", words), "max-players");
  EXPECT_EQ(nearest_word("prot", words), "port");
}

TEST(Numbers, AreReadOnlyFromTextThatHoldsNothingElse) {
  EXPECT_EQ(number_in<int>("-12"), -12);
  EXPECT_EQ(number_in<int>("fF", 16), 255);
  EXPECT_EQ(number_in<double>("0.5"), 0.5);
  for (const char* text : {"", " 1", "1 ", "1x", "1.0", "-1", "256"})
    EXPECT_FALSE(number_in<std::uint8_t>(text)) << text;
}

}  // namespace
}  // namespace gridfire
