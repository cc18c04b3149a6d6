#include "server/mapfile/aim_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/map/aim.hpp"
#include "server/mapfile/reach.hpp"

namespace gridfire {

bool check_aims(LoadedMap& loaded, const AuthorsLayout& layout, std::span<const ThingKind> things) {
  std::vector<Marker>& markers = loaded.map.markers;
  const auto count = [&] { return count_markers(loaded.map, MarkerKind::aim); };
  if (count() == 0) return false;
  if (count() > max_aims) throw Error("the map has {} aims, and may have at most {}", count(), max_aims);

  const auto leave_out = [&](const auto& is_faulty, std::string_view fault) {
    std::erase_if(markers, [&](const Marker& marker) {
      if (marker.kind != MarkerKind::aim || !is_faulty(marker)) return false;
      loaded.problems.push_back(
          fmt::format(R"(the aim "{}" at {} {}, so it is not used)", marker.name, layout.name_of(marker.cell), fault));
      return true;
    });
  };
  leave_out([](const Marker& marker) { return !aim_of(marker); },
            fmt::format("is none of {}", fmt::join(aim_names, ", ")));
  const std::vector<bool> reached = reach_of(loaded.map, things).cells;
  leave_out([&](const Marker& marker) { return !reached[loaded.map.grid.index(marker.cell)]; },
            "cannot be reached from every spawn until the aims are done");
  if (std::ranges::find(markers, Aim::socket, aim_of) == markers.end())
    leave_out([](const Marker& marker) { return aim_of(marker) == Aim::core; }, "has no socket to be carried to");
  return count() > 0;
}

}  // namespace gridfire
