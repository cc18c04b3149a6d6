#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/core/fixed.hpp"
#include "common/map/plane.hpp"

namespace gridfire {

constexpr int max_map_side = 4096;
/// The widest water that a hop clears, in cells.
constexpr int hop_clears_cells = 2;

/// `beyond` is the void past the map's edge. It stops whatever a wall stops.
enum class Ground : std::uint8_t { grass, wall, water, beyond };

constexpr bool stops_feet(Ground ground) { return ground != Ground::grass; }
/// What stops bullets also stops sight and a hopping player.
constexpr bool stops_bullets(Ground ground) { return ground == Ground::wall || ground == Ground::beyond; }

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  /// Row by row, from the top left.
  friend constexpr bool operator<(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Cell cell_of(Vec place) { return {place.x.floor(), place.y.floor()}; }
constexpr Vec centre_of(Cell cell) { return {tiles(cell.x) + tiles(1, 2), tiles(cell.y) + tiles(1, 2)}; }

/// What stands on a cell, such as a crate or a patch of mud. It counts from one: through `Map::thing_names` in a map's
/// grid, and through `Rules::things` in a terrain's.
enum class ThingId : std::uint8_t { none };
constexpr int max_thing_kinds = 63;

constexpr std::size_t index_of(ThingId thing) { return static_cast<std::size_t>(thing) - 1; }
constexpr ThingId thing_at(std::size_t index) { return static_cast<ThingId>(index + 1); }

struct ThingSet {
  std::uint64_t bits = 0;

  constexpr void add(ThingId thing) { bits |= std::uint64_t{1} << static_cast<int>(thing); }
  [[nodiscard]] constexpr bool has(ThingId thing) const { return (bits >> static_cast<int>(thing) & 1) != 0; }
};

/// What a search for a way needs to know of things.
struct Signposts {
  ThingSet harmful;     ///< They hurt whoever stands on them.
  ThingSet yielding;    ///< They are in the way, but break or open for a player.
  ThingSet signalling;  ///< They unlock something elsewhere.
  ThingSet teleporting;
  std::shared_ptr<const std::map<Cell, Cell>> twins;  ///< Of teleporters.
};

/// The ground of a map and the things on it, a byte a cell each. A copy costs nothing until it is changed.
class Grid {
 public:
  Grid() = default;
  Grid(int width, int height, Ground fill = Ground::grass)
      : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height, fill) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width_) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height_);
  }
  /// The cell's place in `cells()`, for a cell that the grid contains.
  [[nodiscard]] std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
  [[nodiscard]] Ground at(Cell cell) const { return contains(cell) ? cells()[index(cell)] : Ground::beyond; }
  /// Row by row, from the top left.
  [[nodiscard]] std::span<const Ground> cells() const { return cells_.read(); }
  void set(Cell cell, Ground ground) { cells_.write()[index(cell)] = ground; }
  /// Cells along a row, all of which the grid contains.
  [[nodiscard]] std::span<Ground> run(Cell first, int length) { return cells_.write().subspan(index(first), length); }

  /// Whether a thing has ever been put on it.
  [[nodiscard]] bool has_things() const { return !things().empty(); }
  [[nodiscard]] ThingId thing(Cell cell) const {
    return has_things() && contains(cell) ? things()[index(cell)] : ThingId::none;
  }
  /// In the order of `cells()`. It is empty unless `has_things()`.
  [[nodiscard]] std::span<const ThingId> things() const { return things_.read(); }
  void set_thing(Cell cell, ThingId thing) {
    if (thing == this->thing(cell)) return;
    if (!has_things()) things_ = {cells().size(), ThingId::none};
    things_.write()[index(cell)] = thing;
  }
  /// Calls `visit(cell, thing)` for each thing, row by row.
  void for_each_thing(auto&& visit) const {
    for (Cell cell; has_things() && cell.y < height_; ++cell.y) {
      const std::span<const ThingId> row = things().subspan(index({0, cell.y}), width_);
      for (cell.x = 0; cell.x < width_; ++cell.x) {
        if (row[cell.x] != ThingId::none) visit(cell, row[cell.x]);
      }
    }
  }

  [[nodiscard]] const Signposts& signposts() const { return signposts_; }
  void set_signposts(Signposts signposts) { signposts_ = std::move(signposts); }
  /// The ground as a careful walker takes it, for whom a harmful thing is as bad as water.
  [[nodiscard]] Ground footing(Cell cell) const {
    return signposts_.harmful.has(thing(cell)) ? Ground::water : at(cell);
  }
  /// Where a player who steps on the cell comes out, if that is elsewhere.
  [[nodiscard]] std::optional<Cell> twin_of(Cell cell) const {
    if (!signposts_.teleporting.has(thing(cell))) return std::nullopt;
    const auto twin = signposts_.twins->find(cell);
    return twin != signposts_.twins->end() && !stops_feet(at(twin->second)) ? std::optional(twin->second)
                                                                            : std::nullopt;
  }

  friend bool operator==(const Grid& a, const Grid& b) {
    return a.width_ == b.width_ && a.height_ == b.height_ && a.cells_ == b.cells_ && a.things_ == b.things_;
  }

 private:
  int width_ = 0;
  int height_ = 0;
  Plane<Ground> cells_;
  Plane<ThingId> things_;
  Signposts signposts_;
};

}  // namespace gridfire
