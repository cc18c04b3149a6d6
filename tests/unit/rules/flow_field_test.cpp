#include "common/map/flow_field.hpp"

#include <gtest/gtest.h>

#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

TEST(FlowFields, CountStepsRoundWallsToTheNearestGoal) {
  const Drawing drawing(R"(
    A#P.....B
    .#.......
    .........)");
  FlowField field;
  field.aim_at(drawing.grid, cell_of(drawing.at('A')));
  EXPECT_EQ(field.steps_from({2, 0}), 6);
  EXPECT_EQ(field.steps_from({1, 0}), std::nullopt);
  EXPECT_EQ(field.steps_from({-1, 0}), std::nullopt);
  EXPECT_EQ(field.next_from({0, 0}), std::nullopt);
  field.aim_at(drawing.grid, std::array{Cell{0, 0}, Cell{8, 0}});
  EXPECT_EQ(field.steps_from({5, 0}), 3);
}

TEST(FlowFields, CrossTwoCellsOfWaterOnlyByHopping) {
  const Drawing drawing("A~~.~~~.");
  FlowField field;
  field.aim_at(drawing.grid, Cell{0, 0});
  EXPECT_EQ(field.next_from({3, 0}), std::nullopt);
  field.aim_at(drawing.grid, Cell{0, 0}, FlowField::Gait::hopping);
  EXPECT_EQ(field.next_from({3, 0}), (Cell{0, 0}));
  EXPECT_EQ(field.next_from({7, 0}), std::nullopt);
}

TEST(FlowFields, SearchOnlyAsFarAsTheyAreAskedOnTheLargestMap) {
  const Grid grid(max_map_side, max_map_side);
  FlowField field;
  field.aim_at(grid, Cell{4000, 4000});
  EXPECT_EQ(field.steps_from({4010, 4000}, 20), std::nullopt);
  EXPECT_EQ(field.steps_from({4010, 4000}), 10);
  EXPECT_LT(field.found().size(), 300U);
}

TEST(FlowFields, NearAndFarLeadTheSameWayAndNeverCutACorner) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random{seed};
    Grid grid = pillared_grid({26, 17}, 30, random);
    const Cell goal{random.below(26), random.below(17)};
    grid.set(goal, Ground::grass);
    FlowField far;
    far.aim_at(grid, goal);
    NearFlowField near;
    near.aim_at(grid, goal);
    for (int i = 0; i < 26 * 17; ++i) {
      const Cell cell{i % 26, i / 26};
      const std::optional<Cell> next = far.next_from(cell);
      ASSERT_EQ(near.next_from(cell), next) << seed;
      if (!next) continue;
      ASSERT_LT(far.steps_from(*next), far.steps_from(cell)) << seed;
      ASSERT_EQ(grid.at({cell.x, next->y}), Ground::grass) << seed;
      ASSERT_EQ(grid.at({next->x, cell.y}), Ground::grass) << seed;
    }
  }
}

TEST(FlowFields, ANearOneEndsAtItsReach) {
  const Grid grid(200, 200);
  const Cell goal{100, 100};
  NearFlowField field;
  field.aim_at(grid, goal);
  EXPECT_EQ(field.next_from(goal + NearFlowField::reach), (goal + NearFlowField::reach - Cell{1, 1}));
  EXPECT_EQ(field.next_from(goal - NearFlowField::reach - Cell{1, 0}), std::nullopt);
}

}  // namespace

}  // namespace gridfire
