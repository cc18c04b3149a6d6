#include "server/mapfile/reach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "common/rules/terrain.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

constexpr int most_floods = 8;
constexpr std::size_t most_reach_problems = 50;
constexpr std::array<Cell, 4> flood_ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The things that share one link.
struct LinkedThings {
  std::vector<Cell> locks;
  int senders = 0;
  int needed_together = 0;
};

/// What all floods of one map have in common.
struct FloodPlan {
  FloodPlan(const Map& drawn, std::span<const ThingKind> things) : map(drawn), kinds(things), terrain(drawn, things) {
    for (std::size_t i = 0; i < kinds.size(); ++i) surest[i + 1] = surest_ground(kinds, thing_at(i));
    grid().for_each_thing([&](Cell cell, ThingId thing) {
      const ThingKind& kind = kinds[index_of(thing)];
      if (!kind.is_linked() || kind.teleports) return;
      LinkedThings& link = links[link_at(map, cell)];
      if (kind.after_signal) link.locks.push_back(cell);
      link.senders += kind.signals != Signals::never ? 1 : 0;
      link.needed_together += kind.signals == Signals::together ? 1 : 0;
    });
  }

  [[nodiscard]] const Grid& grid() const { return terrain.grid(); }
  [[nodiscard]] const ThingKind& kind_at(Cell cell) const { return kinds[index_of(grid().thing(cell))]; }

  const Map& map;
  std::span<const ThingKind> kinds;
  Terrain terrain;
  std::array<Ground, max_thing_kinds + 1> surest{};
  std::map<std::string_view, LinkedThings> links;
};

/// Spreads from one spawn.
class ReachFlood {
 public:
  ReachFlood(const FloodPlan& plan, Cell start) : plan_(plan), reached_(plan.grid().cells().size()) { enter(start); }

  /// Goes as far as it can without another signal.
  void spread() {
    while (!front_.empty()) {
      const Cell cell = front_.back();
      front_.pop_back();
      if (const std::optional<Cell> twin = plan_.grid().twin_of(cell)) enter(*twin);
      for (const Cell way : flood_ways) {
        use(cell + way);
        if (const Cell to = landing(cell, way); ground_at(to) == Ground::grass) enter(to);
      }
    }
  }

  /// Sends the signals that are due, and spreads on, until there are none.
  void unlock(std::span<const std::string> given) {
    due_.insert(due_.end(), given.begin(), given.end());
    for (; !due_.empty(); spread()) {
      const auto link = plan_.links.find(due_.back());
      due_.pop_back();
      if (link == plan_.links.end() || !signalled_.insert(link->first).second) continue;
      for (const Cell lock : link->second.locks) {
        for (const Cell way : flood_ways) {
          if (const Cell from = landing(lock, way); has(from)) front_.push_back(from);
        }
      }
    }
  }

  [[nodiscard]] bool has(Cell cell) const { return plan_.grid().contains(cell) && reached_[plan_.grid().index(cell)]; }
  [[nodiscard]] bool has_signalled(std::string_view link) const { return signalled_.contains(link); }
  [[nodiscard]] const std::vector<bool>& reached() const { return reached_; }

 private:
  [[nodiscard]] Ground ground_at(Cell cell) const {
    ThingId thing = plan_.grid().thing(cell);
    if (thing == ThingId::none) return plan_.grid().at(cell);
    const std::optional<ThingId>& unlocked = plan_.kind_at(cell).after_signal;
    if (unlocked && has_signalled(link_at(plan_.map, cell))) thing = *unlocked;
    return plan_.surest[static_cast<std::size_t>(thing)];
  }

  /// Where a step or a hop ends.
  [[nodiscard]] Cell landing(Cell from, Cell way) const {
    Cell to = from + way;
    for (int crossed = 0; crossed < hop_clears_cells && ground_at(to) == Ground::water; ++crossed) to = to + way;
    return to;
  }

  void enter(Cell cell) {
    if (has(cell)) return;
    reached_[plan_.grid().index(cell)] = true;
    front_.push_back(cell);
    use(cell);
  }

  /// A key or a switch that may vanish by itself is not counted on.
  void use(Cell cell) {
    if (!plan_.grid().signposts().signalling.has(plan_.grid().thing(cell))) return;
    const ThingKind& kind = plan_.kind_at(cell);
    if (kind.lifetime > Ticks{0} || !used_.insert(cell).second) return;
    const std::string_view link = link_at(plan_.map, cell);
    const auto others = plan_.links.find(link);
    if (others == plan_.links.end()) return;
    if (kind.signals == Signals::alone || ++pressed_[link] == others->second.needed_together) due_.push_back(link);
  }

  const FloodPlan& plan_;
  std::vector<bool> reached_;
  std::vector<Cell> front_;
  std::set<Cell> used_;
  std::map<std::string_view, int> pressed_;
  std::vector<std::string_view> due_;
  std::set<std::string_view> signalled_;
};

class ReachSurvey {
 public:
  ReachSurvey(const Map& map, std::span<const ThingKind> kinds, const ReachOptions& options)
      : plan_(map, kinds), options_(options), reach_{.cells = std::vector<bool>(map.grid.cells().size())} {}

  Reach run() {
    flood_from_spawns();
    check_locks();
    check_teleporters();
    check_markers();
    if (found_ > most_reach_problems) reach_.problems.push_back(fmt::format("in all, things make {} problems", found_));
    return std::move(reach_);
  }

 private:
  void flood_from_spawns() {
    std::vector<Cell> spawns;
    for (const Marker& marker : plan_.map.markers) {
      if (marker.kind == MarkerKind::spawn) spawns.push_back(marker.cell);
    }
    for (int floods = 0; floods < most_floods && !spawns.empty(); ++floods) {
      ReachFlood flood(plan_, spawns.front());
      flood.spread();
      std::erase_if(spawns, [&](Cell spawn) { return flood.has(spawn); });
      flood.unlock(options_.signalled);
      for (const auto& [name, link] : plan_.links) {
        if (!flood.has_signalled(name)) stuck_.insert(name);
      }
      if (floods == 0) reach_.cells = flood.reached();
      for (std::size_t i = 0; floods > 0 && i < reach_.cells.size(); ++i) {
        if (!flood.reached()[i]) reach_.cells[i] = false;
      }
    }
  }

  void report(std::string_view what, Cell cell, std::string_view fault) {
    if (++found_ > most_reach_problems) return;
    reach_.problems.push_back(fmt::format("the {} at {} {}", what, options_.name_of(cell), fault));
  }

  static std::string with_link(std::string_view link) {
    return link.empty() ? "" : fmt::format(" with the link \"{}\"", link);
  }

  void check_locks() {
    for (const auto& [name, link] : plan_.links) {
      if (link.locks.empty() || !stuck_.contains(name)) continue;
      report(plan_.kind_at(link.locks[0]).name.str(), link.locks[0],
             link.senders == 0 ? fmt::format("has no key or switch{}, so it never opens", with_link(name))
                               : "never opens: its key, or one of its switches, cannot be reached from every spawn");
    }
  }

  void check_teleporters() {
    plan_.grid().for_each_thing([&](Cell cell, ThingId) {
      const ThingKind& kind = plan_.kind_at(cell);
      if (!kind.teleports || plan_.grid().twin_of(cell)) return;
      report(kind.name.str(), cell,
             fmt::format("has no twin{}, so it leads nowhere", with_link(link_at(plan_.map, cell))));
    });
  }

  /// An enemy on an island is not the things' doing, and `furnish` has reported it.
  void check_markers() {
    std::vector<bool> without_things;
    for (const Marker& marker : plan_.map.markers) {
      const std::size_t index = plan_.grid().index(marker.cell);
      if (marker.kind == MarkerKind::hint || reach_.cells[index]) continue;
      if (marker.kind == MarkerKind::enemy) {
        if (without_things.empty()) without_things = ReachSurvey(plan_.map, {}, options_).cells();
        if (!without_things[index]) continue;
      }
      report(marker_kind_names[static_cast<int>(marker.kind)], marker.cell,
             "cannot be reached from every spawn: a locked door, a pit or a harmful floor is in the way");
    }
  }

  std::vector<bool> cells() {
    flood_from_spawns();
    return std::move(reach_.cells);
  }

  FloodPlan plan_;
  const ReachOptions& options_;
  Reach reach_;
  std::set<std::string_view> stuck_;  ///< The links that some spawn cannot signal.
  std::size_t found_ = 0;
};

}  // namespace

Reach reach_of(const Map& map, std::span<const ThingKind> kinds, const ReachOptions& options) {
  return ReachSurvey(map, kinds, options).run();
}

}  // namespace gridfire
