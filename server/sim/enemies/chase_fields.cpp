#include "server/sim/enemies/chase_fields.hpp"

#include <utility>

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Ticks near_field_life{24};
constexpr Ticks far_field_life = 1s;
/// The far search visits at most `far_effort` cells in a tick, and gives up after `farthest_search`.
constexpr int far_effort = 3000;
constexpr std::size_t farthest_search = 1 << 20;

}  // namespace

std::optional<Cell> ChaseFields::towards(const World& world, EntityId player, Cell from) {
  near_.resize(world.players.size());
  auto& [field, stale_at, spoilt] = near_[index_of(player)];
  if (world.now >= stale_at) {
    const Cell goal = cell_of(footing(world, world.player(player)));
    if (std::exchange(spoilt, false) || stale_at == Tick::min() || goal != field.goal())
      field.aim_at(world.grid(), goal);
    stale_at = world.now + near_field_life;
  }
  return field.next_from(from);
}

std::optional<Cell> ChaseFields::towards_anyone(const World& world, Cell from) {
  if (world.now >= far_stale_at_) {
    goals_.clear();
    for (const Player& player : world.players) {
      if (player.alive()) goals_.push_back(cell_of(footing(world, player)));
    }
    far_.aim_at(world.grid(), goals_);
    far_stale_at_ = world.now + far_field_life;
  }
  if (!far_.steps_from(from, 0) && searched_at_ != world.now && !far_.exhausted() &&
      far_.found().size() < farthest_search) {
    searched_at_ = world.now;
    // A long search is kept for longer, so that even a lone hunter spends most of its time following it.
    if (!far_.steps_from(from, far_effort)) far_stale_at_ += Ticks{32};
  }
  return far_.next_from(from, 0);
}

void ChaseFields::follow(Cell edited) {
  for (Near& near : near_) near.spoilt = near.spoilt || near.field.covers(edited);
  if (!far_.follow(edited)) far_stale_at_ = Tick::min();
}

}  // namespace gridfire
