#include "server/mapfile/generate.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/random.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

constexpr int smallest_room = 7;
constexpr int largest_room = 22;

/// A rectangle of cells, seen either as it is or with x and y swapped, so that one rule serves both directions.
struct Plot {
  Cell corner;
  int width = 0;
  int height = 0;
  bool swapped = false;

  [[nodiscard]] Cell at(int x, int y) const { return corner + (swapped ? Cell{y, x} : Cell{x, y}); }
  [[nodiscard]] Plot turned() const { return {corner, height, width, !swapped}; }
  [[nodiscard]] Plot part(int x, int y, int across, int down) const { return {at(x, y), across, down, swapped}; }
  [[nodiscard]] Plot inset(int by) const { return part(by, by, width - 2 * by, height - 2 * by); }
};

/// Cuts a plot in two again and again. Cover keeps clear of a room's walls, so every doorway opens onto free ground.
class RoomCutter {
 public:
  RoomCutter(Grid& grid, std::uint64_t seed) : grid_(grid), dice_{scramble(seed)} {}

  void fill(const Plot& plot, Ground ground) {
    for (int y = 0; y < plot.height; ++y) {
      for (int x = 0; x < plot.width; ++x) grid_.set(plot.at(x, y), ground);
    }
  }

  void divide(Plot plot) {
    if (plot.height > plot.width) plot = plot.turned();
    if (plot.width <= dice_.between(2 * smallest_room, largest_room)) return decorate(plot.inset(2));
    const int margin = std::max(smallest_room, plot.width / 3);
    const int cut = dice_.between(margin, plot.width - margin - 1);
    divide(plot.part(0, 0, cut, plot.height));
    divide(plot.part(cut + 1, 0, plot.width - cut - 1, plot.height));
    if (plot.height < largest_room && dice_.percent(15)) return;
    // Doorways every few cells make loops, so that no room is a dead end to be cornered in.
    fill(plot.part(cut, 0, 1, plot.height), Ground::wall);
    const int doors = plot.height / 12 + 1;
    for (int door = 0; door < doors; ++door) {
      const int from = plot.height * door / doors;
      open_door(plot.part(cut, from, 1, plot.height * (door + 1) / doors - from));
    }
  }

 private:
  void open_door(const Plot& wall) {
    const int size = std::min(dice_.between(2, 4), wall.height);
    const int places = wall.height - size + 1;
    const int first = dice_.below(places);
    for (int i = 0; i < places; ++i) {
      const Plot door = wall.part(0, (first + i) % places, 1, size);
      bool clear = true;
      for (int y = 0; y < size; ++y) {
        clear = clear && !stops_feet(grid_.at(door.at(-1, y))) && !stops_feet(grid_.at(door.at(1, y)));
      }
      if (clear) return fill(door, Ground::grass);
    }
  }

  void decorate(const Plot& floor) {
    if (floor.width < 1 || floor.height < 1) return;
    // Styles take turns, starting with water, so that even a map of two rooms has both.
    switch (rooms_++ % 4) {
      case 0:
        return dig_pond(floor);
      case 2:
        return raise_pillars(floor);
      default:
        return scatter_cover(floor);
    }
  }

  void dig_pond(const Plot& floor) {
    const int width = dice_.between((floor.width + 1) / 2, std::min(floor.width, 10));
    const int height = dice_.between((floor.height + 1) / 2, std::min(floor.height, 10));
    const Plot pond = floor.part((floor.width - width) / 2, (floor.height - height) / 2, width, height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const int across = (2 * x + 1 - width) * height;
        const int down = (2 * y + 1 - height) * width;
        if (across * across + down * down <= width * width * height * height) grid_.set(pond.at(x, y), Ground::water);
      }
    }
  }

  void raise_pillars(const Plot& floor) {
    const int side = std::min({dice_.between(1, 2), floor.width, floor.height});
    const int pitch = side + 3;
    for (int y = (floor.height - side) % pitch / 2; y + side <= floor.height; y += pitch) {
      for (int x = (floor.width - side) % pitch / 2; x + side <= floor.width; x += pitch) {
        fill(floor.part(x, y, side, side), Ground::wall);
      }
    }
  }

  void scatter_cover(const Plot& floor) {
    for (int tries = floor.width * floor.height / 12 + 1; tries > 0; --tries) {
      const Plot side = dice_.percent(50) ? floor : floor.turned();
      const int length = std::min(dice_.between(2, 4), side.width);
      const int depth = std::min(length == 2 ? 2 : 1, side.height);
      const int x = dice_.below(side.width - length + 1);
      const int y = dice_.below(side.height - depth + 1);
      if (const Plot cover = side.part(x, y, length, depth); is_open(cover.inset(-2))) fill(cover, Ground::wall);
    }
  }

  [[nodiscard]] bool is_open(const Plot& plot) const {
    for (int y = 0; y < plot.height; ++y) {
      for (int x = 0; x < plot.width; ++x) {
        if (stops_feet(grid_.at(plot.at(x, y)))) return false;
      }
    }
    return true;
  }

  Grid& grid_;
  Random dice_;
  int rooms_ = 0;
};

}  // namespace

Grid generate_grid(Cell size, std::uint64_t seed) {
  Grid grid(size.x, size.y, Ground::wall);
  const Plot inside = Plot{.width = size.x, .height = size.y}.inset(std::min(size.x, size.y) > 2 ? 1 : 0);
  RoomCutter cutter(grid, seed);
  cutter.fill(inside, Ground::grass);
  cutter.divide(inside);
  return grid;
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
