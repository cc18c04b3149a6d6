#include "server/mapfile/generator/kit.hpp"

#include <algorithm>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "server/mapfile/cut_off.hpp"

namespace gridfire {

std::span<const EmbeddedFile> prefab_kits();

namespace {

/// Flips a prefab from left to right, or else over its diagonal. Conveyors turn with it.
Prefab reflected(const Prefab& prefab, bool diagonal) {
  constexpr std::string_view arrows = "><v^";
  const std::string_view images = diagonal ? "v^><" : "<>v^";
  Prefab image{.size = diagonal ? Cell{prefab.size.y, prefab.size.x} : prefab.size};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const char symbol = prefab.at(diagonal ? Cell{y, x} : Cell{prefab.size.x - 1 - x, y});
      const std::size_t arrow = arrows.find(symbol);
      image.symbols += arrow == arrows.npos ? symbol : images[arrow];
    }
  }
  return image;
}

template <class Value, std::size_t Size>
Value kit_word(const std::array<std::string_view, Size>& words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw Error("unknown word \"{}\"", word);
  return static_cast<Value>(found - words.begin());
}

void read_kit_setting(PrefabKit& kit, std::string_view line) {
  const std::string_view key = cut_off(line, " = ");
  if (key.size() == 1) {
    std::vector<std::string>& codes = kit.legend.at(key[0]);
    for (codes.clear(); !line.empty();) codes.emplace_back(cut_off(line, " | "));
  } else if (key == "corners") {
    kit.corners = kit_word<CornerCut>(std::array<std::string_view, 3>{"round", "bevel", "square"}, line);
  } else if (key == "halls") {
    kit.halls = number_in<int>(line).value();
  } else {
    const std::array lists{&kit.moats, &kit.doorways, &kit.patches, &kit.nooks};
    *lists[kit_word<int>(std::array<std::string_view, 4>{"moats", "doorways", "patches", "nooks"}, key)] = line;
  }
}

void read_prefab(PrefabKit& kit, std::string_view paragraph) {
  const std::string_view heading = cut_off(paragraph, "\n");
  Prefab prefab;
  for (; !paragraph.empty(); ++prefab.size.y) {
    const std::string_view row = cut_off(paragraph, "\n");
    if (prefab.size.y == 0) prefab.size.x = static_cast<int>(row.size());
    if (std::ssize(row) != prefab.size.x) throw Error("the rows of {} differ in length", heading);
    prefab.symbols += row;
  }
  for (std::string_view roles = heading.substr(1, heading.find(']') - 1); !roles.empty();) {
    std::vector<Prefab>& prefabs = kit.prefabs[kit_word<int>(prefab_role_names, cut_off(roles, " "))];
    for (int turn = 0; turn < prefab_orientations; ++turn) prefabs.push_back(prefab = reflected(prefab, turn % 2 == 0));
  }
}

PrefabKit read_kit(Theme theme) {
  PrefabKit kit;
  for (const std::string_view name : {std::string_view("common"), theme_names[static_cast<int>(theme)]}) {
    const std::string file = fmt::format("{}.txt", name);
    blaming(file, [&] {
      for (std::string_view text = text_of(find_embedded(prefab_kits(), file).value()); !text.empty();) {
        if (text.starts_with('[')) {
          read_prefab(kit, cut_off(text, "\n\n"));
        } else if (const std::string_view line = cut_off(text, "\n"); !line.empty() && !line.starts_with("//")) {
          read_kit_setting(kit, line);
        }
      }
    });
  }
  return kit;
}

}  // namespace

const PrefabKit& kit_of(Theme theme) {
  static const auto kits = [] {
    std::array<PrefabKit, theme_names.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = read_kit(static_cast<Theme>(i));
    return all;
  }();
  return kits[static_cast<int>(theme)];
}

}  // namespace gridfire
