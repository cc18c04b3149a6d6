#include "common/map/flow_field.hpp"

#include <algorithm>

namespace gridfire {
namespace {

constexpr std::array<Cell, 4> four_ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The way down from `cell`, given whether one step along a row or column from a cell leads nearer. Where both a row
/// and a column do, and they meet again, the diagonal between them is shorter.
template <class LeadsNearer>
std::optional<Cell> way_down(Cell cell, LeadsNearer leads_nearer) {
  for (const Cell across : {four_ways[0], four_ways[1]}) {
    if (!leads_nearer(cell, across)) continue;
    for (const Cell down : {four_ways[2], four_ways[3]}) {
      if (leads_nearer(cell, down) && leads_nearer(cell + across, down)) return cell + across + down;
    }
  }
  for (const Cell way : four_ways) {
    if (leads_nearer(cell, way)) return cell + way;
  }
  return std::nullopt;
}

}  // namespace

void NearFlowField::aim_at(const Grid& grid, Cell goal) {
  goal_ = goal;
  steps_ = 0;
  unseen_ = front_ = second_bit_ = {};
  const Cell corner = goal - reach;
  const int left = std::max(corner.x, 0);
  const int right = std::min(goal.x + reach.x, grid.width() - 1);
  for (int y = std::max(corner.y, 0); y <= std::min(goal.y + reach.y, grid.height() - 1); ++y) {
    const Ground* ground = &grid.cells()[grid.index({0, y})];
    std::uint64_t row = 0;
    for (int x = right; x >= left; --x) row = row * 2 + (stops_feet(ground[x]) ? 0 : 1);
    for (int x = left; grid.has_things() && x <= right; ++x) {
      if (grid.signposts().harmful.has(grid.things()[grid.index({x, y})])) row &= ~(std::uint64_t{1} << (x - left));
    }
    unseen_[y - corner.y + 1] = row << (left - corner.x);
  }
  front_[reach.y + 1] = std::uint64_t{1} << reach.x;
  unseen_[reach.y + 1] &= ~front_[reach.y + 1];
  reached_ = front_;
}

bool NearFlowField::has(const Rows& rows, Cell cell) const {
  const auto x = static_cast<unsigned>(cell.x - goal_.x + reach.x);
  const auto y = static_cast<unsigned>(cell.y - goal_.y + reach.y);
  return x <= 2 * reach.x && y <= 2 * reach.y && (rows[y + 1] >> x & 1) != 0;
}

void NearFlowField::spread() {
  const Rows last = front_;
  const std::uint64_t bit = (++steps_ & 2) != 0 ? ~std::uint64_t{0} : 0;
  std::uint64_t any = 0;
  for (std::size_t y = 1; y + 1 < last.size(); ++y) {
    front_[y] = (last[y] << 1 | last[y] >> 1 | last[y - 1] | last[y + 1]) & unseen_[y];
    unseen_[y] ^= front_[y];
    reached_[y] |= front_[y];
    second_bit_[y] |= front_[y] & bit;
    any |= front_[y];
  }
  if (any == 0) steps_ = most_steps;
}

std::optional<Cell> NearFlowField::next_from(Cell cell) {
  while (steps_ < most_steps && has(unseen_, cell)) spread();
  if (!has(reached_, cell)) return std::nullopt;
  return way_down(cell, [&](Cell from, Cell way) {
    // Counting down keeps the second bit from an odd number, and changes it from an even one.
    const bool even = ((from.x - goal_.x + from.y - goal_.y) & 1) == 0;
    return has(reached_, from + way) && (has(second_bit_, from + way) != has(second_bit_, from)) == even;
  });
}

void FlowField::aim_at(const Grid& grid, std::span<const Cell> goals, Gait gait) {
  grid_ = &grid;
  gait_ = gait;
  page_columns_ = grid.width() / page_side + 1;
  page_numbers_.assign(page_columns_ * (grid.height() / page_side + 1), 0);
  pages_.clear();
  found_.clear();
  searched_ = 0;
  for (const Cell goal : goals) {
    if (!stops_feet(grid.at(goal)) || !stops_feet(ground_at(goal))) find(goal, 1);
  }
}

std::size_t FlowField::page_of(Cell cell) const {
  return static_cast<std::size_t>(cell.y) / page_side * page_columns_ + static_cast<std::size_t>(cell.x) / page_side;
}

std::uint32_t FlowField::mark_of(Cell cell) const {
  const std::size_t page = grid_->contains(cell) ? page_numbers_[page_of(cell)] : 0;
  return page == 0 ? 0 : pages_[page - 1][cell.y % page_side * page_side + cell.x % page_side];
}

Ground FlowField::ground_at(Cell cell) const {
  if (!grid_->has_things()) return grid_->at(cell);
  const bool forced = gait_ == Gait::forcing && grid_->signposts().yielding.has(grid_->thing(cell));
  return forced ? Ground::grass : grid_->footing(cell);
}

Cell FlowField::beyond(Cell cell) const {
  return gait_ >= Gait::teleporting ? grid_->twin_of(cell).value_or(cell) : cell;
}

Cell FlowField::stride(Cell from, Cell way) const {
  Cell to = from + way;
  if (gait_ == Gait::walking) return to;
  for (int crossed = 0; crossed < hop_clears_cells && ground_at(to) == Ground::water; ++crossed) to = to + way;
  return to;
}

void FlowField::find(Cell cell, std::uint32_t mark) {
  std::uint16_t& page = page_numbers_[page_of(cell)];
  if (page == 0) {
    pages_.emplace_back();
    page = static_cast<std::uint16_t>(pages_.size());
  }
  std::uint32_t& known = pages_[page - 1][cell.y % page_side * page_side + cell.x % page_side];
  if (known != 0) return;
  known = mark;
  found_.push_back(cell);
}

void FlowField::spread_from(Cell cell) {
  const std::uint32_t mark = mark_of(cell) + 1;
  for (const Cell way : four_ways) {
    const Cell to = stride(cell, way);
    if (!stops_feet(ground_at(to))) find(beyond(to), mark);
  }
}

bool FlowField::follow(Cell changed) {
  if (grid_ == nullptr) return true;
  if (mark_of(changed) != 0) return !stops_feet(ground_at(changed));
  for (const Cell way : four_ways) {
    const Cell from = stride(changed, way);
    if (mark_of(from) != 0) spread_from(from);
  }
  return true;
}

void FlowField::search(int effort) {
  for (; effort > 0 && !exhausted(); --effort) search_next();
}

std::optional<int> FlowField::steps_from(Cell cell, int effort) {
  if (grid_ == nullptr || (stops_feet(ground_at(cell)) && mark_of(cell) == 0)) return std::nullopt;
  for (; effort > 0 && !exhausted() && mark_of(cell) == 0; --effort) search_next();
  const std::uint32_t mark = mark_of(cell);
  return mark == 0 ? std::nullopt : std::optional(static_cast<int>(mark - 1));
}

std::optional<Cell> FlowField::next_from(Cell cell, int effort) {
  if (steps_from(cell, effort).value_or(0) == 0) return std::nullopt;
  const auto nearer = [&](Cell from, Cell to) { return mark_of(to) != 0 && mark_of(to) + 1 == mark_of(from); };
  const Cell start = beyond(cell);
  // A diagonal is taken only over plain ground, or else its corner might be a teleporter or something in the way.
  const auto walks_nearer = [&](Cell from, Cell way) {
    return nearer(from, from + way) && beyond(from + way) == from + way && !stops_feet(grid_->at(from + way));
  };
  if (const auto next = start == cell ? way_down(cell, walks_nearer) : std::nullopt) return next;
  for (const Cell way : four_ways) {
    if (nearer(cell, start + way)) return start + way;
    if (nearer(cell, stride(start, way))) return stride(start, way);
  }
  // The way led over a cell that has closed since.
  return std::nullopt;
}

}  // namespace gridfire
