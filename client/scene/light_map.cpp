#include "client/scene/light_map.hpp"

#include <algorithm>
#include <cmath>

namespace gridfire {
namespace {

constexpr std::uint32_t lava_light = 0x784828;
/// Spikes are never so dark that they are missed.
constexpr std::uint32_t spike_light = 0x381c18;
/// The light at the view's corners is less by this share.
constexpr float vignette = 0.24F;
/// Walls get this much more of the ambient light, so that their shapes read in the dark.
constexpr float wall_lift = 0.12F;
constexpr int least_light_on_things = 165;
constexpr int least_tile_for_all_nodes = 28;  ///< This is in pixels.
constexpr int longest_span = 8;

/// Says whether the nodes between `row[0]` and `row[span]` are within one level of the blend of those two.
bool is_even(const Colour* row, int span) {
  for (int i = 1; i < span; ++i) {
    for (const auto channel : {&Colour::r, &Colour::g, &Colour::b}) {
      const int blended = row[0].*channel * (span - i) + row[span].*channel * i;
      if (std::abs(row[i].*channel * span - blended) > span) return false;
    }
  }
  return true;
}

}  // namespace

LightMap::LightMap(const Atmosphere& atmosphere)
    : atmosphere_(atmosphere),
      clear_(std::size_t{cells.x} * cells.y),
      gathered_(std::size_t{nodes.x} * nodes.y),
      colours_(gathered_.size()) {
  mesh_.reserve(std::size_t{nodes.x - 2 * inset} * (nodes.y - 2 * inset));
}

LightMap::Rgb LightMap::rgb_of(std::uint32_t colour, float strength) {
  const auto channel = [&](int shift) { return static_cast<float>(colour >> shift & 0xff) * strength / 255; };
  return {channel(16), channel(8), channel(0)};
}

void LightMap::update(const Camera& camera, const ThingLayer& things, std::span<const LightSource> lights, double now) {
  first_ = cell_of(camera.focus()) - Cell{cells.x / 2, cells.y / 2};
  std::ranges::fill(gathered_, Rgb{});
  survey(things);
  for (const LightSource& light : lights) shine(light);
  develop(camera, now);
}

/// Finds what stops light, and what glows.
void LightMap::survey(const ThingLayer& things) {
  for (Cell cell; cell.y < cells.y; ++cell.y) {
    for (cell.x = 0; cell.x < cells.x; ++cell.x)
      clear_[cell.y * cells.x + cell.x] = stops_bullets(things.grid->at(first_ + cell)) ? 0 : 1;
  }
  const Rgb scenery = rgb_of(atmosphere_.scenery);
  for (Cell cell{0, margin - 2}; cell.y < cells.y - margin + 2; ++cell.y) {
    for (cell.x = margin - 2; cell.x < cells.x - margin + 2; ++cell.x) {
      const float* here = &clear_[cell.y * cells.x + cell.x];
      if (*here > 0) {
        if (things.at(first_ + cell) == ThingLook::lava) spill(cell, rgb_of(lava_light));
        if (things.at(first_ + cell) == ThingLook::spikes) spill(cell, rgb_of(spike_light));
        continue;
      }
      const bool deep = here[-1] + here[1] + here[-cells.x] + here[cells.x] == 0;
      for (const int node : {0, 1, nodes.x, nodes.x + 1}) {
        Rgb& sum = gathered_[2 * (cell.y * nodes.x + cell.x) + node];
        sum = deep && atmosphere_.scenery != 0 ? scenery : Rgb{sum.r + wall_lift, sum.g + wall_lift, sum.b + wall_lift};
      }
    }
  }
}

/// Lights a cell that glows, and a cell and a half round it.
void LightMap::spill(Cell cell, Rgb light) {
  constexpr std::array<float, 8> shares{0.1F, 0.3F, 0.6F, 1, 1, 0.6F, 0.3F, 0.1F};
  Rgb* row = &gathered_[(2 * cell.y - 3) * nodes.x + 2 * cell.x - 3];
  for (const float down : shares) {
    for (Rgb* sum = row; const float across : shares) {
      const float share = across * down;
      *sum = {sum->r + light.r * share, sum->g + light.g * share, sum->b + light.b * share};
      ++sum;
    }
    row += nodes.x;
  }
}

/// Sweeps each quadrant outwards. A node gets what its two neighbours on the light's side pass on, mixed by its
/// direction, so a wall casts a shadow whose edge softens with distance, in one step for each node.
void LightMap::shine(const LightSource& light) {
  const Vec2 at = offset_of(light.place - Point{1.0 * first_.x, 1.0 * first_.y}) * 2.F;
  const Cell source{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
  if (source.x < 0 || source.y < 0 || source.x >= nodes.x || source.y >= nodes.y) return;
  // A light counts for less by day.
  const Rgb colour = rgb_of(light.colour, light.strength * std::min(1.F, 1.4F - rgb_of(atmosphere_.ambient).g));
  const float reach = 2 * light.radius;
  const float per_square = 1 / (reach * reach);
  std::array<float, nodes.x> passed{};
  for (const Cell way : {Cell{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
    const int columns = way.x > 0 ? nodes.x - source.x : source.x + 1;
    const int rows = way.y > 0 ? nodes.y - source.y : source.y + 1;
    for (int down = 0; down < rows; ++down) {
      const int y = source.y + way.y * down;
      const float dy = static_cast<float>(y) + 0.5F - at.y;
      if (std::abs(dy) >= reach) break;
      float beside = 0;
      for (int across = 0; across < columns; ++across) {
        const int x = source.x + way.x * across;
        const float dx = static_cast<float>(x) + 0.5F - at.x;
        const float near = 1 - (dx * dx + dy * dy) * per_square;
        if (near <= 0) break;
        const bool is_source = across + down == 0;
        const float sideways = static_cast<float>(across) / static_cast<float>(std::max(1, across + down));
        const float seen = is_source ? 1 : passed[across] * (1 - sideways) + beside * sideways;
        beside = passed[across] = is_source ? 1 : seen * clear_[y / 2 * cells.x + x / 2];
        // The axes belong to two quadrants each.
        if ((across == 0 && way.x < 0) || (down == 0 && way.y < 0)) continue;
        const float share = seen * near * near;
        Rgb& sum = gathered_[y * nodes.x + x];
        sum = {sum.r + colour.r * share, sum.g + colour.g * share, sum.b + colour.b * share};
      }
    }
  }
}

/// Adds the ambient light, and turns the sums into colours.
void LightMap::develop(const Camera& camera, double now) {
  // Clouds are three waves: along the rows, down the columns and along the diagonals.
  std::array<float, nodes.x + nodes.y> across{};
  std::array<float, nodes.x + nodes.y> down{};
  std::array<float, nodes.x + nodes.y> aslant{};
  for (int node = 0; atmosphere_.clouds > 0 && node < nodes.x + nodes.y; ++node) {
    const auto wave = [&](int first, double per_cell, double per_second) {
      return static_cast<float>(std::sin((first + node / 2.0) * per_cell - now * per_second));
    };
    across[node] = wave(first_.x, 0.23, 0.13);
    down[node] = wave(first_.y, 0.31, 0.05);
    aslant[node] = wave(first_.x + first_.y, 0.17, 0.12);
  }
  const Rgb ambient = rgb_of(atmosphere_.ambient);
  const Vec2 middle = offset_of(point_of(camera.focus()) - Point{first_.x + 0.25, first_.y + 0.25}) * 2.F;
  for (int y = inset; y < nodes.y - inset; ++y) {
    const float dy = (static_cast<float>(y) - middle.y) / camera_rows;
    for (int x = inset; x < nodes.x - inset; ++x) {
      const float dx = (static_cast<float>(x) - middle.x) / camera_columns;
      const float cloud = std::clamp(0.8F * (across[x] + down[y] + aslant[x + y]) - 0.2F, 0.F, 1.F);
      const float sky = (1 - atmosphere_.clouds * cloud) * (1 - vignette / 2 * (dx * dx + dy * dy));
      const Rgb least{ambient.r * sky, ambient.g * sky, ambient.b * sky};
      const Rgb& lit = gathered_[y * nodes.x + x];
      // Light fills what the ambient leaves, ever more slowly, so a bright lamp keeps its hue and more is never darker.
      const auto byte = [](float light, float floor) {
        return static_cast<std::uint8_t>(255 *
                                         (floor + (1 - floor) * std::min(1.F, 1.6F * light / (1 + 0.6F * light))));
      };
      colours_[y * nodes.x + x] = {byte(lit.r, least.r), byte(lit.g, least.g), byte(lit.b, least.b)};
    }
  }
}

Colour LightMap::on_thing(Cell cell) const {
  const int x = std::clamp(2 * (cell.x - first_.x), inset, nodes.x - inset - 2);
  const int y = std::clamp(2 * (cell.y - first_.y), inset, nodes.y - inset - 2);
  const auto channel = [&](std::uint8_t Colour::* part) {
    int most = 0;
    for (const int node : {0, 1, nodes.x, nodes.x + 1})
      most = std::max<int>(most, colours_[y * nodes.x + x + node].*part);
    return static_cast<std::uint8_t>(least_light_on_things + most * (255 - least_light_on_things) / 255);
  };
  return {channel(&Colour::r), channel(&Colour::g), channel(&Colour::b)};
}

std::span<const ScreenQuad> LightMap::mesh(const Camera& camera, Vec2 to_texel) {
  const RectI view = camera.view();
  const Vec2i corner = camera.origin() + Vec2i(first_.x, first_.y) * camera.tile();
  // Nodes are on whole pixels, and those outside the view are pulled in to its edge.
  const auto pixel = [&](int node, int start, int least, int length) {
    return static_cast<float>(std::clamp(start + (2 * node + 1) * camera.tile() / 4, least, least + length));
  };
  mesh_.clear();
  // A software renderer pays for each triangle. With small tiles, every second node gives half the time for the ground.
  const int step = camera.tile() < least_tile_for_all_nodes ? 2 : 1;
  for (int y = inset; y + 1 < nodes.y - inset; y += step) {
    const float top = pixel(y, corner.y, view.top, view.height);
    const float bottom = pixel(y + step, corner.y, view.top, view.height);
    const Colour* upper = &colours_[std::size_t{nodes.x} * y];
    const Colour* lower = upper + std::ptrdiff_t{nodes.x} * step;
    const auto vertex = [&](int x, float down, const Colour* row) {
      const Vec2 at(pixel(x, corner.x, view.left, view.width), down);
      return Vertex{at, row[x], at + to_texel};
    };
    for (int x = inset, next = 0; top < bottom && x + 1 < nodes.x - inset; x = next) {
      // Where the light changes evenly, one quad takes the place of several.
      int span = longest_span;
      while (span > step &&
             !(x + span < nodes.x - inset - 2 && x > inset + 1 && is_even(upper + x, span) && is_even(lower + x, span)))
        span /= 2;
      next = x + span;
      mesh_.push_back(
          {vertex(x, top, upper), vertex(next, top, upper), vertex(next, bottom, lower), vertex(x, bottom, lower)});
    }
  }
  return mesh_;
}

}  // namespace gridfire
