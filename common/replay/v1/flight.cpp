// A replay holds only the shots, so the way that their bullets flew is part of its format.

#include <algorithm>
#include <cstdlib>

#include "common/replay/v1/format.hpp"

namespace gridfire {
namespace {

using V1Vec = std::array<int, 2>;

constexpr int v1_tile = 65'536;

/// A quarter wave in 256 steps, from Taylor's series in integers with 30 fraction bits.
constexpr std::array<int, 258> v1_sines = [] {
  std::array<int, 258> table{};
  for (int i = 0; i < 258; ++i) {
    const std::int64_t x = std::int64_t{1'686'629'713} * i / 256;
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 1; term != 0; n += 2) {
      sum += term;
      term = -((term * x >> 30) * x >> 30) / ((n + 1) * (n + 2));
    }
    table[i] = static_cast<int>((sum + (1 << 13)) >> 14);
  }
  return table;
}();

V1Vec v1_vector(int angle, int length) {
  const auto part = [&](int turned) {
    const int index = turned / 64;
    const std::int64_t sine = v1_sines[index] + (v1_sines[index + 1] - v1_sines[index]) * (turned % 64) / 64;
    return static_cast<int>(sine * length / v1_tile);
  };
  const int sine = part(angle % 16'384);
  const int cosine = part(16'384 - angle % 16'384);
  return std::array<V1Vec, 4>{{{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}}}[angle / 16'384];
}

/// Moves `place` by `way`, or up to the first wall. Gives the axes on which a wall turns it: none if it met none.
std::array<bool, 2> v1_move(V1Vec& place, V1Vec way, const V1Walls& walls) {
  const V1Vec from = place;
  V1Vec cell{from[0] >> 16, from[1] >> 16};
  const V1Vec goal{(from[0] + way[0]) >> 16, (from[1] + way[1]) >> 16};
  const V1Vec step{way[0] < 0 ? -1 : 1, way[1] < 0 ? -1 : 1};
  const auto to_edge = [&](int axis) -> std::int64_t {
    return std::abs((cell[axis] + (step[axis] > 0 ? 1 : 0)) * v1_tile - from[axis]);
  };
  if (walls(cell[0], cell[1])) return {true, true};

  for (int edges = std::abs(goal[0] - cell[0]) + std::abs(goal[1] - cell[1]); edges > 0; --edges) {
    const std::int64_t order = to_edge(0) * std::abs(way[1]) - to_edge(1) * std::abs(way[0]);
    const int axis = order < 0 || (order == 0 && cell[0] != goal[0]) ? 0 : 1;
    const bool corner = order == 0 && axis == 0 && cell[1] != goal[1];
    std::array turns{axis == 0 && walls(cell[0] + step[0], cell[1]),
                     (axis == 1 || corner) && walls(cell[0], cell[1] + step[1])};
    if (corner && !turns[0] && !turns[1] && walls(cell[0] + step[0], cell[1] + step[1])) turns = {true, true};
    if (turns[0] || turns[1]) {
      for (const int i : {0, 1}) {
        const int moved = static_cast<int>(way[i] * to_edge(axis) / std::abs(way[axis]));
        place[i] = std::clamp(from[i] + moved, cell[i] * v1_tile, (cell[i] + 1) * v1_tile - 1);
      }
      return turns;
    }
    cell[axis] += step[axis];
  }
  place = {from[0] + way[0], from[1] + way[1]};
  return {};
}

}  // namespace

V1Flight launch_v1(const V1Shot& shot, int pellet, const V1Weapon& weapon, int edge, const V1Walls& walls) {
  const int gaps = weapon.pellets - 1;
  const int fan = gaps == 0 ? 0 : weapon.spread * (2 * pellet - gaps) / (2 * gaps);
  const int heading = (shot.aim + fan + 8) & 0xfff0;
  V1Vec place{shot.x * 2048 + 1024, shot.y * 2048 + 1024};
  v1_move(place, v1_vector(heading, edge), walls);
  return {place, v1_vector(heading, weapon.speed), heading, weapon.lifetime, weapon.bounces};
}

bool fly_v1(V1Flight& flight, const V1Walls& walls) {
  if (flight.ticks_left > 0) --flight.ticks_left;
  const std::array<bool, 2> turns = v1_move(flight.place, flight.velocity, walls);
  if (!turns[0] && !turns[1]) return false;
  if (flight.bounces_left == 0) {
    flight.ticks_left = 0;
    return true;
  }
  --flight.bounces_left;
  for (const int axis : {0, 1}) {
    if (!turns[axis]) continue;
    flight.velocity[axis] = -flight.velocity[axis];
    flight.heading = ((axis == 0 ? 32'768 : 0) - flight.heading) & 0xffff;
  }
  return true;
}

}  // namespace gridfire
