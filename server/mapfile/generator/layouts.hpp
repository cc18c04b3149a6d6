#pragma once

#include "server/mapfile/generate.hpp"
#include "server/mapfile/generator/site_plan.hpp"

namespace gridfire {

/// Rooms that each open onto all their neighbours, so that nobody is cornered.
SitePlan lay_out_arena(const MapRecipe& recipe, Random& dice);
/// A route of rooms from a start to the exits, with side rooms and locked doors.
SitePlan lay_out_level(const MapRecipe& recipe, Random& dice);
/// Open country in a sea, with villages, landmarks and lakes.
SitePlan lay_out_island(const MapRecipe& recipe, Random& dice);

}  // namespace gridfire
