#include "server/sim/modes/wave_sender.hpp"

#include "server/sim/enemies/population.hpp"
#include "server/sim/enemies/strength.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"

namespace gridfire {
namespace {

constexpr int crowd_a_player = 4;
/// Enemies come in among the further half of this many cells nearest to a player: about a screen away.
constexpr int cells_searched = 1200;
constexpr Fixed furthest_gate = tiles(40);

void send_group(World& world, Cell cell, EnemyGroup group) {
  for (int i = 0; i < group.count; ++i) {
    const Cell beside = stroll(world.grid(), cell, i * 2, world.random);
    const bool free = exposure_of(world, beside) != Exposure::on_top;
    if (Enemy* enemy = spawn_enemy(world, group.kind, free ? beside : cell, Duty::hunter)) roll_elite(world, *enemy);
  }
}

}  // namespace

void WaveSender::send_groups(World& world, Wave& wave, int others, int crowding) {
  living_.clear();
  for (const Player& player : world.players) {
    if (player.alive()) living_.push_back(cell_of(footing(world, player)));
  }
  const int party = static_cast<int>(living_.size());
  if (party == 0) return;
  const int growth = world.stage * (world.rules.waves.empty() ? 1 : party);
  const int most_at_once =
      others + (world.rules.escalation.crowd + growth + crowd_a_player * (party - 1)) * crowding / 100;
  for (int groups = std::min(1 + party / 3, 64); groups > 0 && world.foes_alive < most_at_once; --groups) {
    if (wave.left() == 0) return;
    const Cell cell = entry_cell(world, living_[world.random.below(party)]);
    send_group(world, cell, wave.next_group(world));
  }
}

/// Picks one of the map's enemy markers if a hidden one is near enough, or else a cell that is a walk away from
/// `player`.
Cell WaveSender::entry_cell(World& world, Cell player) {
  for (std::size_t i = 0; i < std::min<std::size_t>(gates_.size(), 4); ++i) {
    const Cell gate = gates_[world.random.below(static_cast<int>(gates_.size()))];
    if (within(centre_of(gate), centre_of(player), furthest_gate) && exposure_of(world, gate) == Exposure::hidden) {
      return gate;
    }
  }
  around_.aim_at(world.grid(), player);
  around_.search(cells_searched);
  const std::span<const Cell> cells = around_.found();
  const int count = static_cast<int>(cells.size());
  const auto any_far_cell = [&] { return cells[world.random.between(count / 2, count - 1)]; };
  // The search finds nothing if a thing has closed the player's own cell.
  if (const auto walk_away = cells.empty() ? std::nullopt : least_exposed(world, any_far_cell)) return *walk_away;
  // A player on an islet leaves no room there. On a tiny map there is none anywhere, and the wave must still come.
  if (const auto anywhere = least_exposed(world, [&] { return any_open_cell(world); })) return *anywhere;
  return cells.empty() ? any_open_cell(world) : cells.back();
}

}  // namespace gridfire
