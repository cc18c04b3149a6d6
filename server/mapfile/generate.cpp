#include "server/mapfile/generate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/generator/layouts.hpp"

namespace gridfire {
namespace {

struct LayoutFacts {
  SitePlan (*lay_out)(const MapRecipe&, Random&);
  Cell usual;
  Cell least;
  int longest_side;
};

constexpr std::array<LayoutFacts, map_layout_names.size()> layout_facts{{
    {lay_out_arena, {56, 40}, {1, 1}, max_map_side},
    {lay_out_level, {100, 63}, {75, 42}, 256},
    {lay_out_island, {210, 210}, {48, 48}, max_map_side},
}};

/// A larger map has its pickups thinned out evenly, as each is a body that a server keeps.
constexpr std::size_t most_generated_pickups = 4096;

void thin_out_pickups(std::vector<Marker>& markers) {
  const auto is_pickup = [](const Marker& marker) { return marker.kind == MarkerKind::pickup; };
  const std::size_t stride = std::ranges::count_if(markers, is_pickup) / most_generated_pickups + 1;
  std::size_t seen = 0;
  std::erase_if(markers, [&](const Marker& marker) { return is_pickup(marker) && seen++ % stride != 0; });
}

void promote_guards(std::vector<Marker>& markers) {
  constexpr int guards_an_elite = 6;
  int seen = 0;
  for (Marker& marker : markers) {
    if (marker.kind == MarkerKind::enemy && ++seen % guards_an_elite == 0)
      marker.name = fmt::format("{} {}", elite_word, marker.name);
  }
}

/// A word of a recipe stands for all the markers that its aim needs.
std::vector<Aim> aims_for(Aim aim) {
  if (aim == Aim::core || aim == Aim::socket) return {Aim::core, Aim::socket};
  if (aim == Aim::boss) throw Error("a generated level has no boss: its aim is pylon, lair, core, zone or horn");
  return std::vector<Aim>(aim == Aim::pylon || aim == Aim::lair ? 2 : 1, aim);
}

void put_code(Map& map, Cell cell, const CellCode& code) {
  if (code.marker != nullptr) {
    const std::string_view name = code.argument.empty() ? code.marker->name : code.argument;
    map.markers.push_back({code.marker->kind, cell, code.marker->team, std::string(name)});
  } else if (code.thing == nullptr) {
    map.grid.set(cell, code.ground);
  } else if (code.thing->name.empty()) {
    put_thing(map, cell, code.argument);
  } else {
    put_thing(map, cell, code.thing->name, code.argument);
  }
}

/// Turns each symbol into one of the codes that it stands for.
Map realise(const SitePlan& plan, const MapRecipe& recipe, Random& dice) {
  std::array<std::vector<CellCode>, 128> legend;
  for (std::size_t symbol = 0; symbol < legend.size(); ++symbol) {
    for (const std::string& code : kit_of(recipe.theme).legend[symbol])
      legend[symbol].push_back(parse_code(code).value());
  }

  Map map;
  auto aim = recipe.aims.begin();
  map.theme = recipe.theme;
  map.grid = Grid(recipe.size.x, recipe.size.y);
  for (Cell cell; cell.y < recipe.size.y; ++cell.y) {
    for (cell.x = 0; cell.x < recipe.size.x; ++cell.x) {
      const char symbol = plan.at(cell);
      if (symbol == SitePlan::floor || (symbol == 'Y' && recipe.exits.size() < 2)) continue;
      const std::vector<CellCode>& codes = legend.at(symbol);
      const CellCode& code = codes.at(codes.size() == 1 ? 0 : dice.below(static_cast<int>(codes.size())));
      put_code(map, cell, code);
      if (symbol == 'X' || symbol == 'Y') map.markers.back().name = recipe.exits.at(symbol - 'X');
      if (symbol == '@') map.markers.push_back({MarkerKind::aim, cell, Team::none, std::string(name_of(*aim++))});
    }
  }
  thin_out_pickups(map.markers);
  if (recipe.lure == LevelLure::elites) promote_guards(map.markers);
  return map;
}

}  // namespace

Map generate_map(const MapRecipe& recipe) {
  const LayoutFacts& facts = layout_facts[static_cast<int>(recipe.layout)];
  MapRecipe sized = recipe;
  if (sized.size == Cell{}) sized.size = facts.usual;
  const auto [width, height] = sized.size;
  if (width < facts.least.x || height < facts.least.y || std::max(width, height) > facts.longest_side) {
    throw Error("a generated {0} cannot be {1}x{2}: give a size from {3}x{4} to {5}x{5}",
                map_layout_names[static_cast<int>(recipe.layout)], width, height, facts.least.x, facts.least.y,
                facts.longest_side);
  }
  Random dice{scramble(recipe.seed) + static_cast<std::uint64_t>(recipe.theme)};
  return realise(facts.lay_out(sized, dice), sized, dice);
}

Cell island_size(int players) {
  constexpr int cells_for_each = 420;
  constexpr int cells_of_shore = 2500;
  int side = 0;
  while (side * side < cells_of_shore + cells_for_each * players) ++side;
  return {side, side};
}

MapRecipe parse_map_recipe(std::string_view words, std::uint64_t seed) {
  MapRecipe recipe{.seed = seed};
  bool any_theme = false;
  while (!words.empty()) {
    const std::string word = folded(words.substr(0, words.find(':')));
    words.remove_prefix(std::min(words.size() - 1, words.find(':')) + 1);
    if (word.empty()) continue;
    if (const auto* layout = std::ranges::find(map_layout_names, word); layout != map_layout_names.end()) {
      recipe.layout = static_cast<MapLayout>(layout - map_layout_names.begin());
    } else if (const std::optional<Theme> theme = theme_named(word)) {
      recipe.theme = *theme;
    } else if (const auto own_seed = number_in<std::uint64_t>(word)) {
      recipe.seed = *own_seed;
    } else if (const std::optional<Aim> aim = aim_named(word)) {
      recipe.aims = aims_for(*aim);
    } else if (word == "treasure" || word == "elites") {
      recipe.lure = word == "treasure" ? LevelLure::treasure : LevelLure::elites;
    } else if (word.starts_with("to=")) {
      recipe.exits = {word.substr(3)};
    } else if (word == "any") {
      any_theme = true;
    } else if (is_digit(word.front()) && word.find('x') != word.npos) {
      recipe.size = parse_map_size(word);
    } else {
      throw Error(
          "\"{}\" is not a seed, a size (WxH), a theme ({}) or a layout ({}): write generated:crypt:64x48:7, say",
          clean_text(word, 40), fmt::join(theme_names, ", "), fmt::join(map_layout_names, ", "));
    }
  }
  if (!recipe.aims.empty() || recipe.lure != LevelLure::none || !recipe.exits[0].empty())
    recipe.layout = MapLayout::level;
  if (any_theme) recipe.theme = static_cast<Theme>(scramble(recipe.seed) % theme_names.size());
  return recipe;
}

Cell parse_map_size(std::string_view text) {
  const auto side = [](std::string_view digits) {
    const int value = number_in<int>(digits).value_or(0);
    return value <= max_map_side ? value : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  const Cell size = cross == text.npos ? Cell{} : Cell{side(text.substr(0, cross)), side(text.substr(cross + 1))};
  if (size.x < 1 || size.y < 1) {
    throw Error("\"{}\" is not a map size: write WxH, such as 64x48, with sides from 1 to {}", clean_text(text, 40),
                max_map_side);
  }
  return size;
}

}  // namespace gridfire
