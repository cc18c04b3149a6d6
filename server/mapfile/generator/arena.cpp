#include "server/mapfile/generator/layouts.hpp"

namespace gridfire {
namespace {

/// A room is a little smaller than a screen.
constexpr Cell arena_room{24, 18};
constexpr int narrowest_shaped_arena = 16;

}  // namespace

SitePlan lay_out_arena(const MapRecipe& recipe, Random& dice) {
  const PrefabKit& kit = kit_of(recipe.theme);
  SitePlan plan(recipe.size, '#', kit, dice);
  const PlotLattice lattice(plan.bounds(), arena_room, dice);
  const std::vector<Plot>& plots = lattice.plots;
  if (plan.bounds().shorter_side() < narrowest_shaped_arena) {
    plan.fill(plan.bounds(), SitePlan::floor);
    for (const Plot& plot : plots) plan.scatter(plot, PrefabRole::cover, plot.area() / 40);
    return plan;
  }

  for (const Plot& plot : plots) plan.flood(plot.inset(-1));
  plan.flood(plots[dice.below(lattice.count())].inset(-1), true);
  for (const Plot& plot : plots) plan.dig_room(plot.inset(2), 1, kit.corners);
  for (const bool cracking : {false, true}) {
    for (int one = 0; one < lattice.count(); ++one) {
      for (const int other : lattice.neighbours_of(one)) {
        if (other < one) continue;
        cracking ? plan.crack_wall(plots[one], plots[other]) : plan.dig_open_way(plots[one], plots[other]);
      }
    }
  }

  // Teleporters join the two far corners of a map that takes a while to cross.
  const bool warps = lattice.count() >= 6;
  for (int i = 0; i < lattice.count(); ++i) {
    const bool warp = warps && (i == 0 || i == lattice.count() - 1);
    plan.feature(plots[i], warp ? PrefabRole::warp : PrefabRole::landmark);
  }
  for (const Plot& plot : plots) {
    plan.scatter(plot, PrefabRole::supplies, 2, 1);
    plan.decorate(plot, 70);
  }
  return plan;
}

}  // namespace gridfire
