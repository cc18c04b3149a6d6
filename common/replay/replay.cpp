#include "common/replay/replay.hpp"

#include "common/core/error.hpp"
#include "common/replay/blocks.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/records.hpp"
#include "common/replay/v1_adapter.hpp"

namespace gridfire {

void ReplayFlaws::add_damage(Ticks at, int blocks) {
  if (blocks > 0) damaged_at = std::min(at, damaged_at.value_or(at));
  unreadable_records += blocks;
}

std::string ReplayFlaws::describe() const {
  std::string text;
  if (damaged_at) {
    text = fmt::format("This replay is damaged at {}:{:02}, and what was lost is skipped. ", *damaged_at / 1min,
                       *damaged_at / 1s % 60);
  } else if (unreadable_records > 0) {
    text = "Parts of this replay cannot be read, and are skipped. They may need a newer Gridfire. ";
  }
  if (cut_short) text += "This replay is cut short, or is still being recorded. ";
  if (!text.empty()) text.pop_back();
  return text;
}

void ReplayIndex::add(ReplayChapter chapter) {
  chapter.start = length;
  length += chapter.length;
  chapters.push_back(chapter);
}

Ballistics ballistics_of(int version) { return version == 1 ? v1_ballistics() : Ballistics{}; }

ReplayIndex index_replay(ByteView file) {
  if (!text_of(file).starts_with(replay_magic) || file.size() == replay_magic.size()) {
    throw Error("This is not a Gridfire replay. Make one with gridfire-server --record FILE.");
  }
  const int version = file[replay_magic.size()];
  if (version == 1) return index_v1_replay(file.subspan(replay_magic.size() + 1));
  if (version == replay_version) return index_blocks(file);
  throw Error("This replay is of format {}, and this program reads formats 1 to {}. Open it with a newer Gridfire.",
              version, replay_version);
}

MatchOpening read_opening(const ReplayIndex& index, const ReplayChapter& chapter) {
  return index.version == 1 ? v1_match_opening(chapter) : decode_opening(chapter.opening).value();
}

std::unique_ptr<ChapterReader> read_chapter(const ReplayIndex& index, const ReplayChapter& chapter,
                                            const Rules& rules) {
  return index.version == 1 ? v1_chapter_reader(chapter, rules) : unpack_chapter(chapter, rules);
}

}  // namespace gridfire
