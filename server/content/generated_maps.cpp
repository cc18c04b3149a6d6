#include "server/content/generated_maps.hpp"

#include <algorithm>

#include "common/core/embedded.hpp"
#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/random.hpp"
#include "common/core/text.hpp"
#include "server/content/rules_file.hpp"
#include "server/mapfile/cut_off.hpp"
#include "server/mapfile/furnish.hpp"
#include "server/mapfile/generate.hpp"

namespace gridfire {

std::span<const EmbeddedFile> expedition_list();

namespace {

struct Expedition {
  std::string_view name;
  std::string_view recipe;
  std::string_view briefing;
};

std::vector<Expedition> expeditions() {
  std::vector<Expedition> all;
  for (std::string_view text = text_of(expedition_list().front().bytes); !text.empty();) {
    std::string_view line = cut_off(text, "\n");
    if (!line.starts_with('#')) all.push_back({cut_off(line, " | "), cut_off(line, " | "), line});
  }
  return all;
}

std::optional<Expedition> expedition_named(std::string_view name) {
  const std::vector<Expedition> all = expeditions();
  const auto found = std::ranges::find(all, folded(name), &Expedition::name);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

/// `words` are nothing, ":PLAYERS" or ":PLAYERS:SEED".
MapRecipe island_recipe(std::string_view words, std::uint64_t seed) {
  constexpr int usual_players = 16;
  // A small match has this much more room, or its players would land in sight of each other.
  constexpr int spare_room = 8;
  const std::size_t second = std::min(words.find(':', 1), words.size());
  const std::optional<int> players = words.empty() ? usual_players : number_in<int>(words.substr(1, second - 1));
  if (!players || *players < 1 || *players > max_players) {
    throw Error("an island is for 1 to {} players: write island:100, say", max_players);
  }
  const Cell size = island_size(*players + spare_room);
  return parse_map_recipe(fmt::format("island:any:{}x{}{}", size.x, size.y, words.substr(second)), seed);
}

}  // namespace

std::string generated_title(std::string_view name) {
  const std::string first = folded(name.substr(0, name.find(':')));
  return first == generated_name || first == island_name || expedition_named(name) ? first : "";
}

std::vector<std::string> expedition_names() {
  std::vector<std::string> names;
  std::ranges::transform(expeditions(), std::back_inserter(names),
                         [](const Expedition& one) { return std::string(one.name); });
  return names;
}

LoadedMap generate_named(std::string_view name, std::uint64_t seed, int round) {
  LoadedMap loaded;
  if (const std::optional<Expedition> expedition = expedition_named(name)) {
    for (const char letter : expedition->name) seed = scramble(seed + letter);
    loaded.map = generate_map(parse_map_recipe(expedition->recipe, seed + round));
    loaded.map.briefing = expedition->briefing;
  } else {
    const auto recipe_of = generated_title(name) == island_name ? island_recipe : parse_map_recipe;
    loaded.map = generate_map(recipe_of(name.substr(std::min(name.find(':'), name.size())), seed));
  }
  furnish(loaded, {}, default_rules().things);
  return loaded;
}

}  // namespace gridfire
