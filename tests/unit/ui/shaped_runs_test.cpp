#include <gmock/gmock.h>

#include "client/ui/widgets/utf8.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;

/// Gives the parts of `text` that a font would shape.
std::vector<std::string> shaped_runs_in(std::string_view text, int most_clusters = 40) {
  std::vector<std::string> runs;
  while (!text.empty()) {
    const std::size_t size = shaped_run_size(text, most_clusters);
    if (size > 0) runs.emplace_back(text.substr(0, size));
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return runs;
}

TEST(ShapedRuns, KeepWordsThatRunFromTheRightTogether) {
  EXPECT_THAT(shaped_runs_in("Sam: שלום 12, עולם! ok مرحبا"), ElementsAre("שלום 12, עולם", "مرحبا"));
}

TEST(ShapedRuns, LeaveOutNumbersThatChangeBetweenPunctuation) {
  EXPECT_THAT(shaped_runs_in("3 · 0:45 · left…"), ElementsAre("·", "·", "…"));
}

TEST(ShapedRuns, KeepAnAccentWithItsLetter) { EXPECT_THAT(shaped_runs_in("cafe\u0301s"), ElementsAre("e\u0301")); }

TEST(ShapedRuns, EndBetweenWordsOrCharactersWhenTooLong) {
  EXPECT_THAT(shaped_runs_in("שלום עולם", 7), ElementsAre("שלום", "עולם"));
  EXPECT_THAT(shaped_runs_in("一二三四五", 3), ElementsAre("一二三", "四五"));
}

}  // namespace
}  // namespace gridfire
