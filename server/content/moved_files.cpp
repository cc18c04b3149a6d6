#include "server/content/moved_files.hpp"

#include <vector>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

/// The longest end of a path that is tried, as in "art/tiles/cave/floor.png".
constexpr std::size_t most_path_parts_tried = 4;

}  // namespace

fs::path MovedFiles::find(const fs::path& written, const fs::path& named_in) {
  if (const auto found = in_any_case({}, written)) return *found;
  std::vector<fs::path> ends;
  for (fs::path rest = written; ends.size() < most_path_parts_tried && rest.has_filename() && rest.filename() != "..";
       rest = rest.parent_path()) {
    ends.insert(ends.begin(), ends.empty() ? rest.filename() : rest.filename() / ends.front());
  }
  for (const fs::path& end : ends) {
    for (const fs::path& neighbour : {named_in, map_}) {
      if (const auto found = in_any_case(neighbour.parent_path(), end)) return *found;
    }
  }
  return written;
}

std::optional<fs::path> MovedFiles::in_any_case(fs::path folder, const fs::path& below) {
  std::error_code missing;
  for (const fs::path& part : below) {
    if (exists(folder / part, missing)) {
      folder /= part;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, missing)) {
        listing->second.emplace(folded(entry.path().filename().string()), entry.path().filename());
      }
    }
    const auto [first, end] = listing->second.equal_range(folded(part.string()));
    if (first == end) return std::nullopt;
    if (const auto second = std::next(first); second != end) {
      throw Error(R"(its name fits both "{}" and "{}": remove one, or spell the name as one of them does)",
                  clean_text((folder / first->second).string(), 400), clean_text(second->second.string(), 255));
    }
    folder /= first->second;
  }
  return folder;
}

}  // namespace gridfire
