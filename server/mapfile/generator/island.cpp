#include "server/mapfile/generator/layouts.hpp"

namespace gridfire {
namespace {

constexpr Cell island_field{22, 20};
constexpr int sea_width = 5;

}  // namespace

SitePlan lay_out_island(const MapRecipe& recipe, Random& dice) {
  SitePlan plan(recipe.size, '~', kit_of(recipe.theme), dice);
  const PlotLattice lattice(plan.bounds().inset(sea_width), island_field, dice);
  const Cell last = lattice.size - Cell{1, 1};

  // Lakes lie only where an odd row meets an odd column, and capes are cut off only at the corners, so land goes round.
  std::vector<int> fields;
  for (int i = 0; i < lattice.count(); ++i) {
    const auto [x, y] = lattice.place_of(i);
    const bool cape = std::min(last.x, last.y) >= 5 && x % last.x == 0 && y % last.y == 0;
    const bool lake = x % 2 == 1 && y % 2 == 1 && x > 1 && y > 1 && x < last.x - 1 && y < last.y - 1;
    if (!cape && !(lake && dice.percent(35))) fields.push_back(i);
  }
  for (const int i : fields) plan.dig_room(lattice.plots[i].inset(-1), 3, CornerCut::round);
  // Rounded fields leave ponds where they meet, most of which are filled in.
  for (const int i : fields) {
    const Cell place = lattice.place_of(i);
    if (place.x == last.x || place.y == last.y || dice.percent(15)) continue;
    plan.fill(Plot::around(lattice.plots[i].end, {17, 15}), SitePlan::floor, 5);
  }

  // A village is a block of two by two fields.
  const std::uint64_t villages = dice.next();
  for (const int i : fields) {
    const Cell place = lattice.place_of(i);
    const bool village =
        scramble(villages + static_cast<std::uint64_t>(place.y / 2 * lattice.size.x + place.x / 2)) % 3 == 0;
    plan.feature(lattice.plots[i], village || dice.percent(30) ? PrefabRole::building : PrefabRole::landmark);
  }
  for (const int i : fields) {
    plan.scatter(lattice.plots[i], PrefabRole::hoard, 1);
    plan.scatter(lattice.plots[i], PrefabRole::thicket, 1, 1);
    plan.decorate(lattice.plots[i], 110);
  }
  return plan;
}

}  // namespace gridfire
