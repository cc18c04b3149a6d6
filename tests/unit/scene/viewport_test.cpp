#include <gtest/gtest.h>

#include <set>

#include "client/scene/painter.hpp"
#include "client/scene/royale.hpp"
#include "client/scene/shade.hpp"
#include "client/scene/tile_ring.hpp"
#include "common/core/random.hpp"
#include "common/map/ray.hpp"
#include "server/mapfile/generate.hpp"

namespace gridfire {
namespace {

using CellSet = std::set<std::pair<int, int>>;

const Map& generated_map() {
  static const Map map = generate_map({.size = {96, 64}, .seed = 3});
  return map;
}

CellSet ring_around(Cell centre) {
  CellSet cells;
  for (int y = -10; y <= 11; ++y) {
    for (int x = -18; x <= 19; ++x) cells.emplace(centre.x + x, centre.y + y);
  }
  return cells;
}

std::vector<Quad> held_by(const TileRing& ring, Cell cell) {
  return {ring.quads(cell).begin(), ring.quads(cell).end()};
}

std::vector<Quad> drawn_afresh(Cell cell, std::chrono::milliseconds time) {
  std::vector<Quad> quads;
  append_quads(generated_map(), cell, Depth::below, time, quads);
  return quads;
}

TEST(TileRing, CrossingABoundaryRewritesTheStripThatLeftAndNothingElse) {
  for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, 0}}) {
    const Cell start{30, 5};
    TileRing ring(generated_map(), Depth::below);
    ring.update(start, 0ms);
    const CellSet before = ring_around(start);
    const CellSet after = ring_around(start + step);
    CellSet slots_that_left;
    for (const auto& [x, y] : before) {
      if (!after.contains({x, y})) slots_that_left.emplace(TileRing::slot_of({x, y}).x, TileRing::slot_of({x, y}).y);
    }

    const std::span<const Cell> rewritten = ring.update(start + step, 0ms);
    EXPECT_EQ(rewritten.size(), std::abs(step.x) * 22 + std::abs(step.y) * 38 - std::abs(step.x * step.y));
    for (const Cell cell : rewritten) {
      EXPECT_TRUE(after.contains({cell.x, cell.y}) && !before.contains({cell.x, cell.y}));
      EXPECT_EQ(slots_that_left.erase({TileRing::slot_of(cell).x, TileRing::slot_of(cell).y}), 1);
    }
  }
}

TEST(TileRing, EqualsAFullRedrawAfterAnyWalkOrTeleport) {
  TileRing ring(generated_map(), Depth::below);
  Random random{1};
  Cell centre;
  std::chrono::milliseconds time{};
  for (int move = 0; move < 150; ++move) {
    const int reach = random.percent(10) ? 60 : 1;
    centre.x = std::clamp(centre.x + random.between(-reach, reach), -5, 100);
    centre.y = std::clamp(centre.y + random.between(-reach, reach), -5, 70);
    time += random.below(200) * 1ms;
    ring.update(centre, time);
    for (const auto& [x, y] : ring_around(centre)) ASSERT_EQ(held_by(ring, {x, y}), drawn_afresh({x, y}, time));
  }
}

TEST(TileRing, PassingTimeRewritesOnlyCellsThatLookDifferent) {
  TileRing ring(generated_map(), Depth::below);
  std::size_t changes = 0;
  for (const Cell centre : {Cell{20, 12}, {60, 40}, {20, 40}}) {
    ring.update(centre, 0ms);
    for (const Cell cell : ring.update(centre, 700ms)) {
      EXPECT_NE(drawn_afresh(cell, 0ms), drawn_afresh(cell, 700ms));
      ++changes;
    }
  }
  EXPECT_GT(changes, 0);
}

const std::vector<Vec2i>& odd_windows() {
  static const std::vector<Vec2i> windows{{1280, 720}, {1920, 1080}, {1024, 768}, {5120, 1440},
                                          {720, 1280}, {2560, 1440}, {1366, 768}, {637, 411}};
  return windows;
}

TEST(Camera, ShowsAboutTheSameGroundInEveryWindowAndNoMoreThanTheRingHolds) {
  Random random{2};
  for (const Vec2i window : odd_windows()) {
    for (int trial = 0; trial < 200; ++trial) {
      const Vec focus{{random.below(tiles(4096).raw)}, {random.below(tiles(4096).raw)}};
      const Camera camera(window, focus);
      const Rect view(camera.view());
      ASSERT_NEAR(view.width / static_cast<float>(camera.tile()), 35, 1);
      ASSERT_NEAR(view.height / static_cast<float>(camera.tile()), 19.5, 0.5);
      const Cell first = cell_of(camera.to_world({view.left + 0.5F, view.top + 0.5F})) - cell_of(focus);
      const Cell last =
          cell_of(camera.to_world({view.left + view.width - 0.5F, view.top + view.height - 0.5F})) - cell_of(focus);
      ASSERT_TRUE(first.x >= -18 && first.y >= -10 && last.x <= 19 && last.y <= 11);
    }
  }
}

TEST(Camera, AimsWithinAPixelOfThePointerInEveryWindow) {
  for (const Vec2i window : odd_windows()) {
    const Camera camera(window, {tiles(40001, 10), tiles(7, 3)});
    const Rect view(camera.view());
    for (const Vec2 part : {Vec2(0, 0), {1, 0.3F}, {0.52F, 0.49F}, {0.1F, 1}}) {
      const Vec2 pointer(view.left + view.width * part.x, view.top + view.height * part.y);
      const Vec shot = direction(camera.aim_at(pointer)) * length(camera.to_world(pointer) - camera.focus());
      const Vec2 miss = camera.to_window(camera.focus() + shot) - pointer;
      EXPECT_LT(std::hypot(miss.x, miss.y), 1);
    }
  }
}

TEST(Camera, SurvivesAWindowOfNoSize) {
  const Camera camera({0, 0}, {tiles(5), tiles(5)});
  EXPECT_EQ(camera.tile(), 1);
  EXPECT_EQ(camera.to_world(camera.centre()), camera.focus());
}

TEST(Camera, HoldsThePlayerOnOnePixelWhileTheGroundNeverStepsBack) {
  for (const int frames_per_second : {60, 144}) {
    for (const double speed : {7.0, 0.3}) {
      Layers layers;
      std::set<std::pair<float, float>> player_pixels;
      Vec2i origin = Camera({1366, 768}, vec_of({4000, 2})).origin();
      for (int frame = 0; frame < 300; ++frame) {
        const Point place = Point{4000, 2} + Point{0.8, 0.6} * (speed * frame / frames_per_second);
        const Painter painter({1366, 768}, place, {}, 0, layers);
        painter.thing(Sprite::player_own, place, {});
        player_pixels.emplace(layers.things.quads()[0][0].position.x, layers.things.quads()[0][0].position.y);
        const Vec2i moved = painter.camera().origin() - std::exchange(origin, painter.camera().origin());
        ASSERT_TRUE(moved.x <= 0 && moved.y <= 0);
      }
      EXPECT_EQ(player_pixels.size(), 1);
    }
  }
}

int layers_over(std::span<const ScreenQuad> quads, Vec2 pixel) {
  std::vector<Vertex> triangles;
  for (const ScreenQuad& quad : quads) {
    for (const std::size_t corner : corners_of_triangles) triangles.push_back(quad[corner]);
  }
  int layers = 0;
  for (std::size_t first = 0; first < triangles.size(); first += 3) {
    int turns = 0;
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec2 a = triangles[first + side].position - pixel;
      const Vec2 b = triangles[first + (side + 1) % 3].position - pixel;
      turns += a.x * b.y > a.y * b.x ? 1 : a.x * b.y < a.y * b.x ? -1 : 0;
    }
    layers += std::abs(turns) == 3 ? 1 : 0;
  }
  return layers;
}

TEST(Shade, CoversOnceExactlyTheGroundThatIsOutOfSight) {
  const Grid& grid = generated_map().grid;
  Random random{3};
  Shade shade;
  int hidden = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const Vec focus{{random.below(tiles(96).raw)}, {random.below(tiles(64).raw)}};
    if (stops_bullets(grid.at(cell_of(focus)))) continue;
    const Camera camera({1280, 720}, focus);
    const Vec eye = camera.to_world(camera.centre() + Vec2(0.5F, 0.5F));
    const std::span<const ScreenQuad> quads = shade.cast(grid, camera, eye);
    for (int sample = 0; sample < 100; ++sample) {
      const Vec2 pixel = Vec2(Vec2i{random.below(1279), random.below(719)}) + Vec2(0.37F, 0.71F);
      const Vec place = camera.to_world(pixel);
      const int wanted = !stops_bullets(grid.at(cell_of(place))) && !in_sight(grid, eye, place) ? 1 : 0;
      ASSERT_EQ(layers_over(quads, pixel), wanted) << trial << ": " << pixel.x << ", " << pixel.y;
      hidden += wanted;
    }
  }
  EXPECT_GT(hidden, 100);
}

TEST(ARing, HasAllItsPointsNearTheEyeVisitedOnceAndFewOthers) {
  constexpr double reach = 24;
  for (const int radius : {0, 5, 24, 25, 60, 3000}) {
    const Circle circle{.centre = {tiles(100), tiles(100)}, .radius = tiles(radius)};
    const int count = 6 * radius + 1;
    const auto place_at = [&](double turns, double out) {
      const double radians = 2 * std::numbers::pi * turns;
      return point_of(circle.centre) + Point{std::cos(radians), std::sin(radians)} * out;
    };
    for (int eighth = 0; eighth < 8; ++eighth) {
      const Point eye = place_at(eighth / 8.0, radius + 5 * (eighth - 4));
      std::set<int> visited;
      for_each_point_near(circle, count, eye, reach, [&](int index) { EXPECT_TRUE(visited.insert(index).second); });
      EXPECT_LT(visited.size(), 150);
      for (int index = 0; index < count; ++index) {
        const Point away = place_at(1.0 * index / count, radius) - eye;
        EXPECT_TRUE(visited.contains(index) || std::hypot(away.x, away.y) >= reach) << radius << " " << index;
      }
    }
  }
}

}  // namespace
}  // namespace gridfire
