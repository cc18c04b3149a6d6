#pragma once

#include <array>
#include <climits>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "common/map/grid.hpp"

namespace gridfire {

/// The ways to one goal from the cells around it, a little over a screen's worth. It is one bit a cell, and searches a
/// whole row at a time, only as far as it is asked: cheap enough to keep one for each player.
class NearFlowField {
 public:
  /// How far from the goal a way may lead, to each side.
  static constexpr Cell reach{27, 17};
  static constexpr int most_steps = 160;

  void aim_at(const Grid& grid, Cell goal);
  [[nodiscard]] Cell goal() const { return goal_; }
  /// Whether a change to the cell bears on the field.
  [[nodiscard]] bool covers(Cell cell) const {
    return std::abs(cell.x - goal_.x) <= reach.x && std::abs(cell.y - goal_.y) <= reach.y;
  }

  /// The neighbour to walk to, which is diagonal only where no corner is in the way. None on the goal itself, and where
  /// there is no way.
  std::optional<Cell> next_from(Cell cell);

 private:
  /// With an empty row above and below.
  using Rows = std::array<std::uint64_t, 2 * reach.y + 3>;

  [[nodiscard]] bool has(const Rows& rows, Cell cell) const;
  void spread();

  Cell goal_;
  int steps_ = most_steps;
  Rows unseen_{};
  Rows front_{};
  Rows reached_{};
  /// The second bit of each cell's steps. A neighbour is one step nearer or one further, and this tells which.
  Rows second_bit_{};
};

/// The ways to the nearest of some goals, from anywhere on a map. It searches outwards only until it meets the cell
/// that it is asked about, and keeps what it found, so time and memory follow the distance and not the size of the map.
class FlowField {
 public:
  /// No gait stands on a harmful thing. Each does all that the one before it does.
  enum class Gait : std::uint8_t {
    walking,
    hopping,      ///< It crosses up to two cells of water in a straight line, and counts that as one step.
    teleporting,  ///< A step onto a teleporter ends on its twin, so a way from a cell names the one to step on.
    forcing,      ///< It goes through things that yield.
  };

  /// Forgets the last search but keeps its memory. Goals that are not on grass are passed over. The grid must outlive
  /// the questions that follow.
  void aim_at(const Grid& grid, std::span<const Cell> goals, Gait gait = Gait::walking);
  void aim_at(const Grid& grid, Cell goal, Gait gait = Gait::walking) { aim_at(grid, {&goal, 1}, gait); }

  /// Steps along rows and columns. None if there is no way, or none was found by searching `effort` more cells, at
  /// about 10 ns each. Asking again goes on from there.
  std::optional<int> steps_from(Cell cell, int effort = INT_MAX);
  /// The cell to go to: a neighbour, which is diagonal only where no corner is in the way, or the far shore of a hop.
  /// None on a goal, and when `steps_from` is none.
  std::optional<Cell> next_from(Cell cell, int effort = INT_MAX);

  /// Takes in a change to one cell, in constant time. A cell that has opened is searched from, though the ways that
  /// are known do not get shorter. Returns false if it closes a cell that was found, and the field must be aimed anew.
  [[nodiscard]] bool follow(Cell changed);

  /// Searches up to `effort` more cells.
  void search(int effort);
  /// Every cell that has been found so far, nearest first.
  [[nodiscard]] std::span<const Cell> found() const { return found_; }
  /// Whether every cell that has a way has been found.
  [[nodiscard]] bool exhausted() const { return searched_ == found_.size(); }

 private:
  static constexpr int page_side = 32;
  /// Steps plus one; zero for a cell that has not been found.
  using Page = std::array<std::uint32_t, std::size_t{page_side} * page_side>;

  [[nodiscard]] std::size_t page_of(Cell cell) const;
  [[nodiscard]] std::uint32_t mark_of(Cell cell) const;
  [[nodiscard]] Ground ground_at(Cell cell) const;
  [[nodiscard]] Cell stride(Cell from, Cell way) const;
  [[nodiscard]] Cell beyond(Cell cell) const;
  void find(Cell cell, std::uint32_t mark);
  void spread_from(Cell cell);
  void search_next() { spread_from(found_[searched_++]); }

  const Grid* grid_ = nullptr;
  Gait gait_ = Gait::walking;
  std::size_t page_columns_ = 0;
  std::vector<std::uint16_t> page_numbers_;  ///< Counted from one; zero for a page that is not in use.
  std::vector<Page> pages_;
  std::vector<Cell> found_;
  std::size_t searched_ = 0;
};

}  // namespace gridfire
