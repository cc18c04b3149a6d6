#pragma once

// The one place where the frozen reader of version 1 meets the game's types.

#include "common/replay/replay.hpp"

namespace gridfire {

ReplayIndex index_v1_replay(ByteView blocks);
MatchOpening v1_match_opening(const ReplayChapter& chapter);
std::unique_ptr<ChapterReader> v1_chapter_reader(const ReplayChapter& chapter, const Rules& rules);
Ballistics v1_ballistics();

}  // namespace gridfire
