#include <optional>

#include "server/mapfile/generator/layouts.hpp"

namespace gridfire {
namespace {

constexpr Cell level_room{25, 21};
constexpr int longest_route = 12;
constexpr int no_room = -1;

/// The symbols of a locked door and what opens it, in the order in which a route meets them.
constexpr std::array<std::pair<char, PrefabRole>, 2> level_locks{{{'L', PrefabRole::key}, {'G', PrefabRole::lever}}};

class LevelBuilder {
 public:
  LevelBuilder(const MapRecipe& recipe, Random& dice)
      : recipe_(recipe),
        dice_(dice),
        plan_(recipe.size, '#', kit_of(recipe.theme), dice),
        lattice_(plan_.bounds(), level_room, dice) {}

  SitePlan build() && {
    walk_route();
    add_side_rooms();
    place_locks();
    place_sites();
    dig();
    furnish_rooms();
    return std::move(plan_);
  }

 private:
  struct LevelRoom {
    int plot = 0;
    int entered_from = no_room;
    /// How far along the route it is, or its side door is.
    int step = 0;
    /// How many locked doors lie between it and the start.
    int zone = 0;
    char door = 0;  ///< The lock on the way in, if any.
    std::optional<PrefabRole> role;
  };

  [[nodiscard]] int room_on(int plot) const {
    const auto found = std::ranges::find(rooms_, plot, &LevelRoom::plot);
    return found == rooms_.end() ? no_room : static_cast<int>(found - rooms_.begin());
  }
  [[nodiscard]] int wanted_sites() const { return static_cast<int>(recipe_.aims.size()); }
  [[nodiscard]] const Plot& plot_of(int room) const { return lattice_.plots[rooms_[room].plot]; }

  /// Adds a room on a free plot beside another, if there is one.
  bool branch_from(int room, int step) {
    std::vector<int> free = lattice_.neighbours_of(rooms_[room].plot);
    std::erase_if(free, [&](int plot) { return room_on(plot) != no_room; });
    if (free.empty()) return false;
    rooms_.push_back({.plot = free[dice_.below(static_cast<int>(free.size()))], .entered_from = room, .step = step});
    return true;
  }

  /// The route takes two thirds of the plots. A walk that runs into itself starts again.
  void walk_route() {
    route_ = std::min(lattice_.count() * 2 / 3, longest_route);
    while (std::ssize(rooms_) < route_) {
      rooms_ = {{.plot = dice_.below(lattice_.size.y) * lattice_.size.x}};
      for (int step = 1; step < route_ && branch_from(step - 1, step);) ++step;
    }
    rooms_.front().role = PrefabRole::start;
    rooms_.back().role = PrefabRole::exit;
  }

  void add_side_rooms() {
    for (int step = 1; step < route_ - 1; ++step) branch_from(step, step);
  }

  /// Each key lies before its door: in the last side room that is free, or else on the route.
  void place_locks() {
    const int locks = std::min({recipe_.locks, max_level_locks, static_cast<int>(rooms_.size()) - 2 - wanted_sites()});
    for (int lock = locks - 1; lock >= 0; --lock) {
      const int step = 1 + (route_ - 2) * (lock + 1) / locks;
      rooms_[step].door = level_locks[lock].first;
      for (LevelRoom& room : rooms_) room.zone += room.step >= step ? 1 : 0;
      const auto is_free = [&](const LevelRoom& room) { return room.step < step && !room.role; };
      const auto room = std::ranges::find_if(rooms_.rbegin(), rooms_.rend(), is_free);
      room->role = level_locks[lock].second;
    }
  }

  /// Sites take free rooms from the far end. Other side rooms reward the detour.
  void place_sites() {
    int sites = wanted_sites();
    for (int room = route_ - 2; room > 0 && sites > 0; room -= 2) sites -= give_role(room, PrefabRole::site);
    for (int room = static_cast<int>(rooms_.size()) - 1; room > 0 && sites > 0; --room) {
      sites -= give_role(room, PrefabRole::site);
    }
    for (int room = 0; room < std::ssize(rooms_); ++room) {
      give_role(room, room < route_ ? PrefabRole::landmark : PrefabRole::building);
    }
  }

  int give_role(int room, PrefabRole role) {
    if (rooms_[room].role) return 0;
    rooms_[room].role = role;
    return 1;
  }

  /// Every plot keeps a rim of wall, so nobody hops past a door, and only rooms of one zone have other ways between.
  void dig() {
    for (int room = 0; room < std::ssize(rooms_); ++room) {
      plan_.flood(plot_of(room).inset(1));
      plan_.dig_room(plot_of(room).inset(3), 2, kit_of(recipe_.theme).corners);
    }
    for (int room = 1; room < std::ssize(rooms_); ++room) {
      const LevelRoom& here = rooms_[room];
      if (here.door == 0) {
        plan_.dig_open_way(plot_of(here.entered_from), plot_of(room));
      } else {
        plan_.fill(plan_.dig_way(plot_of(here.entered_from), plot_of(room), 3), here.door);
      }
      for (const int plot : lattice_.neighbours_of(here.plot)) {
        const int other = room_on(plot);
        if (other == no_room || other > room || other == here.entered_from || rooms_[other].zone != here.zone) continue;
        // A side room makes a loop. A short cut along the route must be blown open.
        if (room >= route_) plan_.dig_open_way(plot_of(other), plot_of(room));
        plan_.crack_wall(plot_of(other), plot_of(room));
      }
    }
  }

  void furnish_rooms() {
    for (int room = 0; room < std::ssize(rooms_); ++room) plan_.feature(plot_of(room), *rooms_[room].role);
    for (int room = 0; room < std::ssize(rooms_); ++room) {
      const Plot& plot = plot_of(room);
      if (recipe_.lure == LevelLure::treasure && room > 0) plan_.scatter(plot, PrefabRole::hoard, 1, 1);
      plan_.scatter(plot, PrefabRole::cover, 2);
      // The second half of a level has more guards than the first.
      const int groups = room == 0 ? 0 : recipe_.guards + (2 * rooms_[room].step >= route_ ? 1 : 0);
      plan_.scatter(plot.inset(4), PrefabRole::guards, recipe_.guards == 0 ? 0 : groups, 0);
      if (room % 2 == 1) plan_.scatter(plot, PrefabRole::supplies, 1, 1);
      plan_.decorate(plot, 200);
    }
  }

  const MapRecipe& recipe_;
  Random& dice_;
  SitePlan plan_;
  PlotLattice lattice_;
  std::vector<LevelRoom> rooms_;  ///< The route in order, and then the side rooms.
  int route_ = 0;                 ///< Its length in rooms.
};

}  // namespace

SitePlan lay_out_level(const MapRecipe& recipe, Random& dice) { return LevelBuilder(recipe, dice).build(); }

}  // namespace gridfire
